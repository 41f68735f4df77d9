import type { Missing } from './board';
import type { NativeRequest } from './request';
import type { Activity } from './states';

/** What a pane shows. */
export interface Screen {
  /** The visible lines, as `capture-pane -p` prints them. */
  text: string;
  title: string;
  /** As in `120x40`. A saved screen may have none. */
  size?: string;
}

/** What a dialog asks, without its frame, and its options in order. */
export interface Request {
  text: string;
  options: string[];
  /** Its options are checkboxes, so several can be chosen. */
  hasBoxes?: boolean;
  /** Null if the text is the whole request, exactly. */
  missing: Missing | null;
  /** All the request's visible text with line wrapping undone, to tell it from other requests. */
  identity: string;
  /** The start of the request has scrolled off the top of the screen. */
  lacksTop: boolean;
  /** The agent's own record of this same request, where one is known to be it. */
  native?: NativeRequest;
  /** No screen shows it. All the rest is made from `native`, so keys cannot answer it. */
  isOffScreen?: true;
}

/** The states that one screen can show. `hidden` means that an overlay, such as help, covers it. */
export const SCREEN_STATES = [
  'blocked',
  'error',
  'retrying',
  'working',
  'idle',
  'new',
  'hidden',
] as const;

export type ScreenState = (typeof SCREEN_STATES)[number];

/** What a dialog asks for. Keys and buttons depend on this, never on the `reason` shown to people. */
export const DIALOG_TYPES = ['permission', 'question', 'plan', 'other'] as const;

export type DialogType = (typeof DIALOG_TYPES)[number];

export interface RuleTrial {
  rule: string;
  state: ScreenState;
  matched: boolean;
  /** Why it did not match, in a few words. */
  note: string | null;
}

/** The result of matching a kind's rules against one screen. */
export interface Verdict {
  state: ScreenState | 'unknown';
  /** The id of the rule that decided, or null if none matched. */
  rule: string | null;
  /** The lines that the rule matched. */
  evidence: string[];
  /** For people: an error's message, or the kind of dialog. */
  reason: string | null;
  /** Null unless it is blocked. */
  dialog: DialogType | null;
  question: Request | null;
  /** One line: what the agent is doing, or the last thing that it said. */
  summary: string | null;
  /** The question in prose with which the agent ended its turn. */
  asks: string | null;
  /** The conversation's title, where the pane's title or the screen gives one. */
  title: string | null;
  activity: Activity | null;
  background: boolean;
  /** The person ended the turn, with Esc or a denial, so there is nothing new to look at. */
  interrupted: boolean;
  /** The error is a usage limit. `resets` is the screen's own words for when, such as `3pm`. */
  limit: { resets: string | null } | null;
}
