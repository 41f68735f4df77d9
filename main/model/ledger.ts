// Which alerts have been sent. Times are milliseconds since 1970.
import * as z from 'zod';

const toldSchema = z.object({
  at: z.number().nullable(),
  reminded: z.boolean(),
  reset: z.boolean(),
});

export const ledgerSchema = z.object({
  /** By episode id. */
  told: z.record(z.string(), toldSchema),
  /** A pause or an absence is going on, to be followed by a digest. */
  digestOwed: z.boolean(),
});

export type Told = z.infer<typeof toldSchema>;
export type Ledger = z.infer<typeof ledgerSchema>;

export const EMPTY_LEDGER: Ledger = { told: {}, digestOwed: false };
