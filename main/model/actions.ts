// Types for actions on an agent (answer, send, new), and for the extra details that a row shows.
import type { MergeRequest } from './merge-request';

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

/** `allow` grants this one request only. Every "always allow" option counts as `other`. */
export type OptionRole = 'allow' | 'deny' | 'other';

const ALLOW = /^(?:\(y\)es|yes(?:, (?:proceed|allow(?: once)?))?|(?:allow|approve)(?: once)?)$/i;
const DENY =
  /^(?:\(n\)o|no|deny|reject|no, (?:and tell|suggest changes|cancel|reject|continue without).*)$/i;

/** Classifies a dialog's option by its label, never by its position. */
export function roleOf(label: string): OptionRole {
  return ALLOW.test(label) ? 'allow' : DENY.test(label) ? 'deny' : 'other';
}

export type SendResult =
  /** The message was submitted. `queued` means that the agent is busy and will read it later. */
  | { status: 'sent'; queued: boolean }
  /**
   * Nothing was sent. Show `message`, and if the user agrees, call again with `confirmed: true`.
   */
  | { status: 'confirm'; message: string }
  /** Show `message` and the pane's last `lines`, and keep the text in the box. */
  | { status: 'failed'; message: string; lines: string[] };

/** What an agent did in the seconds after a message. */
export interface FollowUp {
  /** `finished`: the agent worked and is back at its prompt. `idle`: it showed no sign of work. */
  outcome: 'working' | 'finished' | 'blocked' | 'error' | 'idle' | 'gone';
  /** A sentence for the person. */
  message: string;
  /** The pane's last lines, where they explain the outcome. */
  lines: string[];
}

/** The choices in the new-agent form. The preferences also use them for the launch commands. */
export interface LaunchChoices {
  kinds: {
    id: string;
    label: string;
    /** The command that is used if the setting `actions.commands` has none for this kind. */
    usualCommand: string;
    /** The flag that bypasses permissions. Null if the kind has none, which hides the choice. */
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
  /** `needs-you`: the new agent shows a dialog, such as whether to trust the folder. */
  status: 'pending' | 'running' | 'needs-you' | 'done' | 'skipped' | 'failed';
  /** What the step found or created, or why it failed. */
  detail: string | null;
}

/** One run of "new agent". It continues after the page closes. */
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
  /** Set at the end: how the agent responded to the task, or what failed and what was undone. */
  message: string | null;
  /** The pane's last lines, where they explain a failure. */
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
