// How a command runs operations: in the owner where that means the same, else in its own process.
import { OPERATIONS, type Call } from '../model/api';
import type { Board } from '../model/board';
import { homeOf } from '../store/home';
import type { OneOff } from './one-off';
import { askOwner, callerOf } from './socket/client';

export interface ClientOptions {
  /** SSH hosts to look on, besides those in the settings. */
  hosts?: string[] | undefined;
  /** If the command reads for itself: how long other hosts may take, given this machine's board. */
  waitForHosts?: (here: Board) => number;
  /** The command waits for changes, so a board of its own has to be kept up to date. */
  follows?: boolean;
}

const LOST =
  'The running Panelight stopped answering, so this may or may not have been done. Check before you try again.';

export async function withApi<Result>(
  env: NodeJS.ProcessEnv,
  options: ClientOptions,
  command: (call: Call) => Promise<Result>,
): Promise<Result> {
  const caller = callerOf(env, options.hosts);
  let mayAskOwner = true;
  let own: Promise<OneOff> | undefined;
  // Ends a call that still waits for news when the command is over.
  const ended = new AbortController();

  const call: Call = async (name, payload) => {
    const { runsIn, onlyReads } = OPERATIONS[name];
    if (mayAskOwner && runsIn !== 'caller') {
      const answer = await askOwner(homeOf(env).lock, { name, payload, caller }, ended.signal);
      ended.signal.throwIfAborted();
      if (answer.status === 'answered') {
        if (!answer.outcome.ok) throw new Error(answer.outcome.message);
        return answer.outcome.value as never;
      }
      mayAskOwner = false;
      if (answer.status === 'lost' && !onlyReads) throw new Error(LOST);
    }
    own ??= import('./one-off').then(({ openOneOff }) => openOneOff(env, options));
    return (await own).call(name, payload, () => !ended.signal.aborted);
  };
  try {
    return await command(call);
  } finally {
    ended.abort();
    (await own)?.close();
  }
}
