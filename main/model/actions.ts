// Acting on an agent: answer, send, new, stop, restart; and what a row says beyond its state.
import type { MergeRequest } from './merge-request';

export const MAX_MESSAGE_LENGTH = 1_000_000;

/** What a saved action's text may hold in braces, as `{branch}`, and what each stands for. */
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
  /** Why it cannot be used, such as "Its branch has no pull or merge request." */
  | { name: string; text: null; unavailable: string };

/** `allow` agrees this once and changes nothing else. `other` includes every "always". */
export type OptionRole = 'allow' | 'deny' | 'other';

const ALLOW = /^(?:\(y\)es|yes(?:, (?:proceed|allow(?: once)?))?|(?:allow|approve)(?: once)?)$/i;
const DENY =
  /^(?:\(n\)o|no|deny|reject|no, (?:and tell|suggest changes|cancel|reject|continue without).*)$/i;

/** What an option does, by its words and never by its place. */
export function roleOf(label: string): OptionRole {
  return ALLOW.test(label) ? 'allow' : DENY.test(label) ? 'deny' : 'other';
}

export type SendResult =
  /** Submitted. `queued` if the agent was at work, and takes it up when it can. */
  | { status: 'sent'; queued: boolean }
  /** Nothing was sent. Show `message`, and on a yes ask again with `confirmed: true`. */
  | { status: 'confirm'; message: string }
  /** Show `message` and the pane's last `lines`, and keep the text in the box. */
  | { status: 'failed'; message: string; lines: string[] };

/** What an agent did in the seconds after a message. */
export interface FollowUp {
  /** `finished` worked and is at its prompt again; `idle` showed no sign of work. */
  outcome: 'working' | 'finished' | 'blocked' | 'error' | 'idle' | 'gone';
  /** A sentence for the person. */
  message: string;
  /** The pane's last lines, where they explain the outcome. */
  lines: string[];
}

/** What the form for a new agent offers, and the preferences need for the launch commands. */
export interface LaunchChoices {
  kinds: {
    id: string;
    label: string;
    /** The command that applies where `actions.commands` has none. */
    usualCommand: string;
    /** What the bypass choice adds. Null if there is none: hide the choice. */
    bypassFlag: string | null;
  }[];
  /** The projects of the agents on the board. Any other folder can be typed. */
  projects: { host: string; folder: string }[];
}

export const LAUNCH_STEPS = {
  task: 'Read the task',
  check: 'Check that the name is free',
  worktree: 'Make the worktree',
  submodules: 'Fetch submodules',
  session: 'Start the tmux session',
  prompt: "Wait for the agent's prompt",
  deliver: 'Deliver the task',
} as const;

export type LaunchStepId = keyof typeof LAUNCH_STEPS;

export interface LaunchStep {
  id: LaunchStepId;
  /** `needs-you`: a dialog, such as the one about trust, waits on the row of `Launch.agent`. */
  status: 'pending' | 'running' | 'needs-you' | 'done' | 'skipped' | 'failed';
  /** What it found or made, or why it failed. */
  detail: string | null;
}

/** One run of "new agent". It goes on when the page closes. */
export interface Launch {
  id: string;
  status: 'running' | 'done' | 'failed';
  /** Always every step, in order. Their labels are in `LAUNCH_STEPS`. */
  steps: LaunchStep[];
  /** The issue number or prompt as it was given, so that a failure loses nothing. */
  task: string;
  /** Each is null until it is known. */
  branch: string | null;
  worktree: string | null;
  session: string | null;
  agent: string | null;
  /** Once over: how the agent took the task, or what failed and what was undone. */
  message: string | null;
  /** The pane's last lines, where they explain a failure. */
  lines: string[];
}

/** How far a working agent has come. Always an estimate: show it with a `~`. */
export interface Eta {
  /** A counter such as `[12/240]`, a percentage (`total` is 100), or its list of tasks. */
  basis: 'counter' | 'percent' | 'todos';
  done: number;
  total: number;
  /** When it would end at its pace so far. Null until a pace has been seen. */
  at: string | null;
}

/** What a row says about an agent beyond its state. */
export interface AgentContext {
  /** It runs with permissions bypassed. */
  bypass: boolean;
  /** The flag that would bypass them, if it does not and `actions.bypassHint` is on. */
  bypassHint: string | null;
  mergeRequest: MergeRequest | null;
  eta: Eta | null;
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
