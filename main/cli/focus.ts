import { withApi } from '../api/client';
import { LOCAL } from '../hosts/local';
import type { Call } from '../model/api';
import type { Board } from '../model/board';
import { messageOf } from '../model/wording';
import { targetOf } from './connect';
import { UsageError } from './usage-error';

export interface FocusOptions {
  next?: boolean;
  back?: boolean;
  entry?: string;
  client?: string;
  host?: string[];
}

// A host that is slower than this is passed over, so that it does not hold up a key.
const HOSTS_MS = 4000;

export function focus(target: string | undefined, options: FocusOptions): Promise<void> {
  const { next, back, entry, client } = options;
  if ([target, next, back, entry].filter((given) => given !== undefined).length !== 1) {
    throw new UsageError('Give one of a target, --next, --back and --entry.');
  }
  if (entry !== undefined && !/^[1-9]\d*$/.test(entry)) {
    throw new UsageError('--entry takes a place in the queue, from 1.');
  }
  const waitForHosts = (here: Board): number =>
    target === undefined ? HOSTS_MS : isOnThisMachine(target, here) ? 0 : Infinity;
  return withApi(process.env, { hosts: options.host, waitForHosts }, async (call) => {
    try {
      await go(call, target, options);
    } catch (error) {
      // A key binding has no other place to say it.
      const message = messageOf(error);
      if (client) await call('tellClient', { client, message }).catch(() => undefined);
      throw error;
    }
  });
}

async function go(
  call: Call,
  target: string | undefined,
  { next, back, entry, client }: FocusOptions,
): Promise<void> {
  if (back) return call('walkBack', { client });
  if (next) return call('walkNext', { client });
  const id =
    target === undefined
      ? (await call('getBoard', undefined)).queue[Number(entry) - 1]
      : (await call('findAgent', { ...targetOf(target), allowsPrefix: true })).id;
  if (id === undefined) throw new Error(`The queue has no entry ${entry}.`);
  await call('jump', { id, client });
}

function isOnThisMachine(target: string, { agents }: Board): boolean {
  return agents.some(
    ({ id, host, tmux, state }) =>
      [id, tmux?.pane, tmux?.session].includes(target) && host === LOCAL && state !== 'closed',
  );
}
