// Notes how an agent stood when a message was sent to it, so that a `wait` in any process can tell
// the end of that message's turn from the state before it.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readIfValid, writeJson } from './json-file';

const noteSchema = z.object({
  version: z.literal(1),
  at: z.number(),
  /** The process that sent it. Another may have its own id for the same `episode`. */
  by: z.number().optional(),
  episode: z.string().nullable(),
  /** A hash of what the row said. */
  said: z.string(),
  /** Its pane showed work once the message was in. */
  sawWork: z.boolean(),
  /** The process that waits to read its reply. */
  reader: z.number().optional(),
  /** The ids of the latest held messages that have been sent to the agent. */
  held: z.array(z.string()).optional(),
});

export type SentNote = z.infer<typeof noteSchema>;

const KEEP_MS = 86_400_000;
const KEEP_IDS = 100;

export class SentNotes {
  constructor(private readonly folder: string) {}

  get(agent: string): SentNote | null {
    return readIfValid(this.pathOf(agent), noteSchema);
  }

  /** Notes a message that has just been sent. `heldAs` is its id, if it was held. */
  add(
    agent: string,
    sent: Pick<SentNote, 'episode' | 'said' | 'sawWork' | 'reader'>,
    heldAs?: string,
  ): void {
    const held = (this.get(agent)?.held ?? []).concat(heldAs ?? []).slice(-KEEP_IDS);
    this.put(agent, { version: 1, at: Date.now(), by: process.pid, ...sent, held });
  }

  /** Never throws: the message has been sent, and a failure would invite a second try. */
  put(agent: string, note: SentNote): void {
    try {
      writeJson(this.pathOf(agent), note);
      for (const path of readdirSync(this.folder).map((name) => join(this.folder, name))) {
        if (Date.now() - statSync(path).mtimeMs > KEEP_MS) rmSync(path);
      }
    } catch {
      // A wait then goes by the state alone.
    }
  }

  private pathOf(agent: string): string {
    return join(this.folder, `${encodeURIComponent(agent)}.json`);
  }
}
