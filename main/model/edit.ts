import * as z from 'zod';

/**
 * `about` and `at` identify the episode that the user meant, so a late edit cannot hit the next.
 */
const ofEpisode = { agent: z.string(), about: z.string(), at: z.number() };

/** A change that the person asked for. */
export const editSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('dismiss'), ...ofEpisode }),
  z.object({ type: z.literal('mark-unseen'), ...ofEpisode }),
  z.object({ type: z.literal('snooze'), ...ofEpisode, until: z.number() }),
  z.object({ type: z.literal('answered'), agent: z.string(), question: z.string() }),
  z.object({ type: z.literal('mute'), agent: z.string(), muted: z.boolean() }),
  z.object({
    type: z.literal('label'),
    agent: z.string(),
    conversation: z.string().nullable(),
    label: z.string().nullable(),
  }),
  z.object({ type: z.literal('forget'), agent: z.string() }),
  z.object({ type: z.literal('leave-closed'), agent: z.string() }),
  z.object({ type: z.literal('pause'), until: z.number().nullable() }),
  z.object({ type: z.literal('unpause') }),
]);

export type Edit = z.infer<typeof editSchema>;
