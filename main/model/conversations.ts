// Conversations in depth: their settings, and what the pages may ask about them.
import * as z from 'zod';
import type { Details, Preview, Tail } from './details';
import type { Timeline } from './timeline';

export const conversationSettings = {
  /** Also list the agents that have no pane: `claude -p`, or one in a terminal outside tmux. */
  findHeadless: z.boolean().default(true),
  /** How long after a prompt the model's cache lasts. 0 never shows it as lapsed. */
  cacheMinutes: z.number().min(0).max(1440).default(60),
  groupBy: z.enum(['project', 'session']).default('project'),
  /** Record working and waiting time for the timeline. Turning it off keeps what is recorded. */
  history: z.boolean().default(true),
  /** How long a closed agent keeps its row. */
  keepClosedHours: z.number().min(0).max(720).default(24),
};

export const HOOK_KINDS = ['claude', 'codex'] as const;
export type HookKind = (typeof HOOK_KINDS)[number];

export const HOOK_ACTIONS = ['install', 'uninstall'] as const;
export type HookAction = (typeof HOOK_ACTIONS)[number];

export interface HookStatus {
  kind: HookKind;
  /** The agent's own file that holds, or would hold, the hooks. */
  file: string;
  installed: boolean;
  /** Why the file cannot be changed, such as that it is not valid JSON. */
  fault: string | null;
}

/** What installing or uninstalling would do, to show before it is done. */
export interface HookChange {
  kind: HookKind;
  action: HookAction;
  file: string;
  /** The changed lines with a little context. Empty if there is nothing to do. */
  diff: { change: 'added' | 'removed' | 'same' | 'gap'; text: string }[];
  /** Names the file as it was read, so that a change is made only as it was shown. */
  basis: string;
  /** What the person has to do afterwards, such as trust the hooks in Codex. */
  note: string | null;
}

export const MAX_LABEL_LENGTH = 80;

const nothing = z.undefined();
const agent = z.strictObject({ id: z.string().max(64) });
const hookChange = z.strictObject({ kind: z.enum(HOOK_KINDS), action: z.enum(HOOK_ACTIONS) });

/** Nothing here is pushed. For a live view ask again, about once a second, while it shows. */
export const CONVERSATION_REQUESTS = {
  /** For any agent, also a closed one. */
  getDetails: agent,
  /** The end of `TA_LOG`, else of the transcript: the live view of an agent with no pane. */
  getTail: agent,
  /** The pane in colour. Refused for an agent that is closed or has no pane. */
  getPreview: agent,
  /** 0 is today, 1 yesterday, up to `HISTORY_DAYS - 1`. */
  getTimeline: z.strictObject({ daysAgo: z.number().int().min(0).max(366) }),
  clearHistory: nothing,
  /** An empty label takes it away. */
  setLabel: agent.extend({ label: z.string().max(MAX_LABEL_LENGTH) }),
  /** For an agent that is `resumable`. It also jumps there, and hides the popover. */
  resume: agent,
  /** Removes the row of an agent whose process is gone (`closedAt` is set). */
  forget: agent,
  getHooks: nothing,
  previewHooks: hookChange,
  /** Installs or uninstalls, with the `basis` of the preview that the person agreed to. */
  changeHooks: hookChange.extend({ basis: z.string().max(64) }),
};

export interface ConversationReplies {
  getDetails: Details;
  getTail: Tail;
  getPreview: Preview;
  getTimeline: Timeline;
  getHooks: HookStatus[];
  previewHooks: HookChange;
  /** Where the copy of the file as it was is kept. Null if there was no file, or no change. */
  changeHooks: { backup: string | null };
}
