import * as z from 'zod';
import {
  HOOK_ACTIONS,
  HOOK_KINDS,
  MAX_LABEL_LENGTH,
  type HookChange,
  type HookStatus,
} from '../conversations';
import type { Details, Preview, Tail } from '../details';
import { relaunchRequest, type RelaunchPlan } from '../relaunch';
import type { Timeline } from '../timeline';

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
  resume: relaunchRequest,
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
  resume: RelaunchPlan | null;
  getHooks: HookStatus[];
  previewHooks: HookChange;
  /** Where the copy of the file as it was is kept. Null if there was no file, or no change. */
  changeHooks: { backup: string | null };
}
