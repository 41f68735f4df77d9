import { rmSync } from 'node:fs';
import * as z from 'zod';
import type { Payload } from '../model/api';
import type { SettingsPatch } from '../model/settings';
import { writeJson } from '../store/json-file';
import { readOrMoveAside } from '../store/damaged-copies';

const fileSchema = z.object({ version: z.literal(1), texts: z.record(z.string(), z.string()) });

/** Keeps what is being typed in the preferences, since the window can close at any moment. */
export class UnsavedEdits {
  private texts: Map<string, string> | null = null;
  /** Kept in memory only: applied in a later run, a patch could undo an edit made by hand. */
  private readonly patches = new Map<string, SettingsPatch>();
  private saving: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly save: (patch: SettingsPatch) => Promise<void>,
  ) {}

  all(): Record<string, string> {
    return Object.fromEntries(this.load());
  }

  keep({ name, text, patch }: Payload<'keepUnsaved'>): void {
    if (patch) this.patches.set(name, patch);
    else this.patches.delete(name);
    const texts = this.load();
    if (text === null) texts.delete(name);
    else texts.set(name, text);
    if (texts.size === 0) rmSync(this.path, { force: true });
    else writeJson(this.path, { version: 1, texts: this.all() });
  }

  /** Saves each field that was being typed in. A refused text is shown again when its page opens. */
  saveAll(): Promise<unknown> {
    const saves = [...this.patches].map(async ([name, patch]) => {
      await this.save(patch);
      this.keep({ name, text: null });
    });
    this.patches.clear();
    return (this.saving = Promise.allSettled([this.saving, ...saves]));
  }

  private load(): Map<string, string> {
    return (this.texts ??= new Map(
      Object.entries(readOrMoveAside(this.path, fileSchema)?.texts ?? {}),
    ));
  }
}
