import { rmSync } from 'node:fs';
import * as z from 'zod';
import { readIfValid, writeJson } from './json-file';

const walkSchema = z.object({
  version: z.literal(1),
  origin: z.object({
    /** The tmux client and pane where the walk began. Null if no terminal was attached. */
    seat: z
      .object({ client: z.string(), sessionId: z.string(), pane: z.string(), zoomed: z.boolean() })
      .nullable(),
    /** The desktop window that was in front. */
    window: z.string().nullable(),
  }),
  /** The episodes visited so far. */
  visited: z.array(z.string()),
  lastPane: z.string(),
  lastStepAt: z.number(),
});

/** A walk through the queue. It is in a file because the app and the CLI share it. */
export type Walk = z.infer<typeof walkSchema>;

export function loadWalk(path: string): Walk | null {
  return readIfValid(path, walkSchema);
}

export function saveWalk(path: string, walk: Walk | null): void {
  if (walk === null) rmSync(path, { force: true });
  else writeJson(path, walk);
}
