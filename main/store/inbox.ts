import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { editSchema, type Edit } from '../model/edit';
import { readIfValid, writeJson } from './json-file';

const fileSchema = z.object({ version: z.literal(1), edit: editSchema });

/** Edits that could not be saved in the facts yet. Each waits in a file until an owner saves it. */
export class Inbox {
  private taken = new Map<string, Edit>();
  private posted = 0;

  constructor(private readonly folder: string) {}

  post(edit: Edit): void {
    const name = `${Date.now()}-${process.pid}-${String(this.posted++).padStart(6, '0')}.json`;
    writeJson(join(this.folder, name), { version: 1, edit });
  }

  /** The edits not yet taken by this process, oldest first. Their files stay until `clear`. */
  take(): Edit[] {
    const names = existsSync(this.folder) ? readdirSync(this.folder).sort() : [];
    const before = this.taken;
    this.taken = new Map([...before].filter(([name]) => names.includes(name)));
    return names.flatMap((name) => {
      if (before.has(name) || !name.endsWith('.json')) return [];
      const file = readIfValid(join(this.folder, name), fileSchema);
      if (file !== null) this.taken.set(name, file.edit);
      return file?.edit ?? [];
    });
  }

  /** Makes `take` return every waiting edit again, to apply them to freshly loaded facts. */
  rewind(): void {
    this.taken.clear();
  }

  /** Deletes the taken edits, except waiting ones. The owner calls this after saving the facts. */
  clear(isWaiting: (edit: Edit) => boolean = () => false): void {
    for (const [name, edit] of this.taken) {
      if (isWaiting(edit)) continue;
      rmSync(join(this.folder, name), { force: true });
      this.taken.delete(name);
    }
  }
}
