import * as z from 'zod';

/** The command-line flags of a running copy. The owner applies the flags of all copies. */
export const copyFlagsSchema = z.object({
  hosts: z.array(z.string()),
  markers: z.enum(['all', 'blocked']).optional(),
  statusRight: z.boolean().optional(),
  jumpKeys: z.boolean().optional(),
});

export type CopyFlags = z.infer<typeof copyFlagsSchema>;

/** A running copy of Panelight: the app, or a `watch`. */
export interface Copy {
  pid: number;
  flags: CopyFlags;
}
