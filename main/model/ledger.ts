// Which alerts have been sent. Times are milliseconds since 1970.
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
] as const;

const toldSchema = z.object({
  at: z.number().nullable(),
  reminded: z.boolean(),
  reset: z.boolean(),
  /** The episode on another host that this one, in an `ssh` pane, is a view of. */
  sameAs: z.string().optional(),
});

/** An alert that failed to go out one way, last at `at`. */
const unsentSchema = z.object({
  type: z.enum(ALERT_TYPES),
  silent: z.boolean(),
  channel: z.enum(['banner', 'command']),
  episodes: z.array(z.string()),
  /** Those that were seen before it, as a reminder's can be. */
  seen: z.array(z.string()),
  failures: z.number(),
  at: z.number(),
});

export const ledgerSchema = z.object({
  /** By episode id. */
  told: z.record(z.string(), toldSchema),
  /** A pause or an absence is going on, to be followed by a digest. */
  digestOwed: z.boolean(),
  unsent: z.array(unsentSchema).optional(),
});

export type AlertType = (typeof ALERT_TYPES)[number];
export type Unsent = z.infer<typeof unsentSchema>;
export type Told = z.infer<typeof toldSchema>;
export type Ledger = z.infer<typeof ledgerSchema>;

export const EMPTY_LEDGER: Ledger = { told: {}, digestOwed: false };
