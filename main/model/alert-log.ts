// The stored record of which alerts were sent, and which failed. Times are milliseconds since 1970.
import * as z from 'zod';

const ALERT_TYPES = [
  'blocked',
  'error',
  'stuck',
  'finished',
  'reminder',
  'limit',
  'limit-reset',
  'summary',
  'digest',
  'usage',
] as const;

const sentRecordSchema = z.object({
  at: z.number().nullable(),
  reminded: z.boolean(),
  reset: z.boolean(),
  /** For an episode seen in a local `ssh` pane: the id of the same episode on the remote host. */
  sameAs: z.string().optional(),
});

/**
 * An alert that has not gone through one channel yet. `at` is the time of the last failure. With no
 * failures, it is held for the phone.
 */
const unsentSchema = z.object({
  type: z.enum(ALERT_TYPES),
  silent: z.boolean(),
  channel: z.enum(['banner', 'command', 'phone']),
  episodes: z.array(z.string()),
  /**
   * The episodes that were already seen when the alert was first tried, as happens with reminders.
   */
  seen: z.array(z.string()),
  /** For a `usage` alert: which quota it is about. */
  quota: z.string().optional(),
  failures: z.number(),
  at: z.number(),
});

export const alertLogSchema = z.object({
  /** What has been sent for each episode, by episode id. */
  told: z.record(z.string(), sentRecordSchema),
  /** A digest is to be sent when the current pause or absence ends. */
  digestOwed: z.boolean(),
  /** For each quota, the end of the last window that was announced. */
  usageTold: z.record(z.string(), z.number()).optional(),
  unsent: z.array(unsentSchema).optional(),
});

export type AlertType = (typeof ALERT_TYPES)[number];
export type Unsent = z.infer<typeof unsentSchema>;
export type SentRecord = z.infer<typeof sentRecordSchema>;
export type AlertLog = z.infer<typeof alertLogSchema>;

export const EMPTY_ALERT_LOG: AlertLog = { told: {}, digestOwed: false };
