// Types for actions on an agent (answer, send), and for the extra details that a row shows.
import type { Agent } from './board';
import type { MergeRequest } from './merge-request';
import type { State } from './states';

export const MAX_MESSAGE_LENGTH = 1_000_000;

/**
 * The placeholders that a saved action's text may contain, such as `{branch}`, and their meaning.
 */
export const PLACEHOLDERS = {
  branch: "the agent's branch",
  base: 'the branch that it will be merged into',
  mr: 'the number of its pull or merge request',
  mr_url: 'the address of its pull or merge request',
} as const;

export type Placeholder = keyof typeof PLACEHOLDERS;

/** One of the person's saved actions, filled in for one agent. */
export type FilledAction =
  /** `text` goes into the message box, or straight to `send`. */
  | { name: string; text: string; unavailable: null }
  /** `unavailable` says why the action cannot be used, such as that there is no merge request. */
  | { name: string; text: null; unavailable: string };

export type SendResult =
  /** The message was submitted. `queued` means that the agent is busy and will read it later. */
  | { status: 'sent'; queued: boolean }
  /**
   * Nothing was sent. Show `message`, and if the user agrees, call again with `confirmed: true`.
   */
  | { status: 'confirm'; message: string }
  /** Show `message` and the pane's last `lines`, and keep the text in the box. */
  | { status: 'failed'; message: string; lines: string[] };

export type HoldResult =
  | SendResult
  /** It is on the row's `held`. With `needsCaller` no app runs, so call `waitUntilSent`. */
  | { status: 'held'; id: string; needsCaller?: boolean };

export type WaitResult =
  /** `hadNoTurn`: the last message to it started no work that could be seen. */
  | { status: 'reached'; state: State; agent: Agent | null; hadNoTurn?: boolean }
  | { status: 'closed' }
  | { status: 'timeout' };

export const MIXED_UP =
  'The message was sent, but its reply cannot be told from that of another message.';

/** A message that waits until its agent is at its prompt. */
export interface HeldMessage {
  id: string;
  text: string;
  heldAt: string;
  /** Why it will not be sent any more. It then stays until the person takes it back. */
  failure: string | null;
}

/** What an agent did in the seconds after a message. */
export interface FollowUp {
  /** `finished`: the agent worked and is back at its prompt. `idle`: it showed no sign of work. */
  outcome: 'working' | 'finished' | 'blocked' | 'error' | 'idle' | 'gone';
  /** A sentence for the person. */
  message: string;
  /** The pane's last lines, where they explain the outcome. */
  lines: string[];
}

/** A working agent's progress. It is always an estimate, so show it with a `~`. */
export interface Eta {
  /** Read from a counter such as `[12/240]`, a percentage (`total` is 100), or the to-do list. */
  basis: 'counter' | 'percent' | 'todos';
  done: number;
  total: number;
  /** The estimated finish time. Null until the rate of progress is known. */
  at: string | null;
}

/** What a row says about an agent beyond its state. */
export interface AgentContext {
  /** The agent runs with permissions bypassed. */
  bypass: boolean;
  /**
   * The flag that would bypass permissions. Null if they are already, or `actions.bypassHint` is
   * off.
   */
  bypassHint: string | null;
  mergeRequest: MergeRequest | null;
  eta: Eta | null;
  /** Messages that wait until it can take them, oldest first. Absent if there are none. */
  held?: HeldMessage[];
}

export const NO_CONTEXT: AgentContext = {
  bypass: false,
  bypassHint: null,
  mergeRequest: null,
  eta: null,
};

export function mergeRequestName({ forge, number }: MergeRequest): string {
  return `${forge === 'gitlab' ? '!' : '#'}${number}`;
}
