// Reading a conversation, and the timeline of all of them.
import * as z from 'zod';
import type { Details, LastReply, Preview, Tail } from '../../details';
import type { Timeline } from '../../timeline';
import { agent, FILES_ONLY, nothing, operation, READS } from '../operation';

/** Nothing here is pushed. A live view asks again about once a second. */
export const CONVERSATION_OPERATIONS = {
  getDetails: operation<Details>()(agent, READS),
  /** The end of the log file that `TA_LOG` names, or else of the transcript. */
  getTail: operation<Tail>()(agent, READS),
  /** From the records, or else from the pane. Rejects if there is none. */
  getLastReply: operation<LastReply>()(agent, READS),
  /** Whether the last reply belongs to a turn that ran to its end. `silent` is a turn with no reply. */
  getTurnEnd: operation<'replied' | 'interrupted' | 'silent'>()(agent, READS),
  /** The pane in colour. */
  getPreview: operation<Preview>()(agent, READS),
};

export const TIMELINE_OPERATIONS = {
  /** 0 is today, and 1 yesterday. */
  getTimeline: operation<Timeline>()(
    z.strictObject({
      daysAgo: z.int().min(0).max(366),
      /** The day's start and end, sent because the caller's time zone may differ from the app's. */
      day: z.tuple([z.number(), z.number()]).optional(),
    }),
    { ...READS, ...FILES_ONLY },
  ),
  clearHistory: operation()(nothing, FILES_ONLY),
};
