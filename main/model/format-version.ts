import * as z from 'zod';

/** The schema for the `version` field of a file that people may write by hand. */
export function formatVersion<const Current extends number>(
  current: Current,
): z.ZodLiteral<Current> {
  return z.literal(current, {
    error: ({ input }) =>
      typeof input === 'number' && input > current
        ? 'written by a newer Panelight than this one'
        : `expected the number ${current}`,
  });
}
