// Messages that wait until their agents can take them. Each has a file, so that any process can add
// or remove one without touching the others.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { HeldMessage } from '../model/actions';
import { isRunning } from '../platform/is-running';
import { writeAtomically } from './atomic-write';
import { readIfValid, stampOf } from './json-file';

const fileSchema = z.object({
  version: z.literal(1),
  agent: z.string(),
  text: z.string(),
  heldAt: z.number(),
  /** The process that held it, which may see an agent that the owner does not. */
  heldBy: z.number(),
  /** The process that waits to read its reply. */
  reader: z.number().optional(),
  /** The process that has begun to type it. It is never typed again, unless that one clears this. */
  typedBy: z.number().nullable(),
  failure: z.string().nullable(),
});

export type Held = z.infer<typeof fileSchema> & { id: string };

/** JSON may take six bytes for one character. */
const MAX_FILE_BYTES = 8 * 2 ** 20;
const INTERRUPTED = 'Panelight stopped while typing it, so it may have been sent.';

export class HeldMessages {
  private cache: { stamp: string | null; all: Held[] } = { stamp: null, all: [] };
  private added = 0;

  constructor(private readonly folder: string) {}

  /** Oldest first. The files are read only when the folder has changed. */
  all(): Held[] {
    return stampOf(this.folder) === this.cache.stamp ? this.cache.all : this.read();
  }

  /** Always reads the files, since two changes can fall within one tick of the folder's time. */
  read(): Held[] {
    const stamp = stampOf(this.folder);
    const names = existsSync(this.folder) ? readdirSync(this.folder).sort() : [];
    const all = names.flatMap((name) => {
      const id = /^([\d-]+)\.json$/.exec(name)?.[1];
      const file = id && readIfValid(this.pathOf(id), fileSchema, MAX_FILE_BYTES);
      return file ? { ...file, id } : [];
    });
    this.cache = { stamp, all };
    return all;
  }

  /** Each agent's messages, as its row shows them. */
  byAgent(): Map<string, HeldMessage[]> {
    const shown = new Map<string, HeldMessage[]>();
    for (const held of this.all()) {
      const { id, agent, text, heldAt } = held;
      const message = {
        id,
        text,
        heldAt: new Date(heldAt).toISOString(),
        failure: failureOf(held),
      };
      shown.set(agent, [...(shown.get(agent) ?? []), message]);
    }
    return shown;
  }

  add(agent: string, text: string, reader?: number): Held {
    const [heldAt, heldBy] = [Date.now(), process.pid];
    const id = `${heldAt}-${heldBy}-${String(this.added++).padStart(6, '0')}`;
    const held: Held = {
      version: 1,
      id,
      agent,
      text,
      heldAt,
      heldBy,
      reader,
      typedBy: null,
      failure: null,
    };
    this.save(held);
    return held;
  }

  save({ id, ...file }: Held): void {
    writeAtomically(this.pathOf(id), `${JSON.stringify(file)}\n`, { mode: 0o600 });
    this.read();
  }

  remove(id: string): void {
    rmSync(this.pathOf(id), { force: true });
    this.read();
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }
}

/** Why it will not be sent any more. Null while it waits or is being typed. */
export function failureOf({ failure, typedBy }: Held): string | null {
  return failure ?? (typedBy === null || isRunning(typedBy) ? null : INTERRUPTED);
}
