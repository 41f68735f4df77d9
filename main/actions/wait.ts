// Decides when a wait for an agent is over.
import { createHash } from 'node:crypto';
import type { WaitResult } from '../model/actions';
import type { Agent } from '../model/board';
import type { State } from '../model/states';
import { isRunning } from '../platform/is-running';
import type { SentNote } from '../store/sent-notes';

const AT_WORK: State[] = ['working', 'retrying', 'stuck'];
/** A row can change with the message itself, a moment before its state does. */
const SETTLE_MS = 1500;
/** A message that has started nothing by then will not, as with `/help`. */
const NO_TURN_MS = 10_000;
/** How long a reply is kept in place for a command that does not end, as when it is suspended. */
const READING_MS = NO_TURN_MS + 10_000;

/** With no agent, what a row says before its first message. */
export function saidBy(agent?: Agent): string {
  const { summary = null, reason = null, lastPromptAt = null } = agent ?? {};
  return createHash('sha256')
    .update(JSON.stringify([summary, reason, lastPromptAt]))
    .digest('hex');
}

export interface Sight {
  agent: Agent | undefined;
  episode: string | null;
  /** When its state was last read, which over a slow link may be before the message. */
  readAt: number;
  /** The last message that Panelight sent to it. */
  note: SentNote | null;
  /** The ids of the requests that Panelight has answered. */
  answered: string[];
  now: number;
}

/** Gives a function that takes each new sight of one agent, and returns a result once there is one. */
export function waiter(states: State[] | undefined): (sight: Sight) => WaitResult | null {
  let workedAt = -Infinity;
  return (sight) => {
    const { agent, note, answered, now } = sight;
    if (agent === undefined || agent.closedAt !== null) {
      const isWanted = states?.includes('closed') ?? false;
      return isWanted
        ? { status: 'reached', state: 'closed', agent: agent ?? null }
        : { status: 'closed' };
    }
    let { state } = agent;
    if (state === 'blocked' && answered.includes(agent.question?.id ?? '')) return null;
    const isAtWork = AT_WORK.includes(state);
    if (isAtWork || state === 'blocked') workedAt = now;
    let hadNoTurn = false;
    if (!isAtWork && state !== 'blocked' && state !== 'unknown') {
      // No held message is sent after an error.
      if (state !== 'error' && agent.held?.some(({ failure }) => failure === null)) return null;
      hadNoTurn = note !== null && workedAt < note.at && !hasTurnEnded(sight, agent, note);
      if (hadNoTurn && Math.abs(now - (note?.at ?? 0)) < NO_TURN_MS) return null;
      // A finished turn is `idle` if the person was looking, or if no app saw it end.
      const hasFinished = !hadNoTurn && (note !== null || workedAt > -Infinity);
      if (state === 'idle' && hasFinished && !states?.includes('idle')) state = 'done';
    }
    const isReached = states
      ? states.includes(state) || (state === 'done' && states.includes('idle'))
      : !isAtWork && state !== 'unknown';
    return isReached ? { status: 'reached', state, agent, hadNoTurn } : null;
  };
}

function hasTurnEnded({ episode, readAt, now }: Sight, agent: Agent, note: SentNote): boolean {
  const isFinished = agent.state === 'done' || agent.state === 'idle';
  const isNewEpisode = note.by === process.pid && episode !== null && episode !== note.episode;
  if (isFinished && isNewEpisode) return true;
  const hasWorked = (note.sawWork && readAt >= note.at) || saidBy(agent) !== note.said;
  return now - note.at > SETTLE_MS && hasWorked;
}

/** Whether a command has yet to read the reply of the turn that has just ended. */
export function isBeingRead({ agent, note, now }: Sight): boolean {
  if (agent === undefined || note?.reader === undefined) return false;
  const endedAt = Math.max(note.at, Date.parse(agent.since));
  return Math.abs(now - endedAt) < READING_MS && isRunning(note.reader);
}

/** How often a wait checks the time, and whether its caller is still there. It reads no agent. */
const CLOCK_MS = 500;

/** Calls `check` now and after each update of the board, until it gives a result. */
export function onUpdates<Result>(
  listeners: Set<() => void>,
  isWanted: () => boolean,
  check: () => Result | null,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const end = (): void => {
      clearInterval(clock);
      listeners.delete(listener);
    };
    const listener = (): void => {
      try {
        if (!isWanted()) throw new Error('The command that asked for this has ended.');
        const result = check();
        if (result === null) return;
        end();
        resolve(result);
      } catch (error) {
        end();
        reject(error instanceof Error ? error : new Error(String(error)));
      }
    };
    const clock = setInterval(listener, CLOCK_MS);
    listeners.add(listener);
    listener();
  });
}
