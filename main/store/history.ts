import * as fs from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { HISTORY_DAYS, PERIOD_STATES } from '../model/timeline';
import { readIfValid, stampOf, writeJson } from './json-file';
import { makePrivateFolder } from './atomic-write';

const DAY_MS = 86_400_000;
const MAX_BYTES_A_DAY = 4 * 2 ** 20;
const DAY_FILE = /^\d{4}-\d\d-\d\d\.jsonl$/;

const periodSchema = z.object({
  id: z.string(),
  conversation: z.string().nullable(),
  kind: z.string(),
  name: z.string(),
  host: z.string(),
  project: z.string().nullable(),
  child: z.boolean(),
  parent: z.string().nullable(),
  state: z.enum(PERIOD_STATES),
  from: z.number(),
  to: z.number(),
});
const lineSchema = periodSchema.extend({ version: z.literal(1) });
const openSchema = z.object({
  version: z.literal(1),
  periods: z.array(periodSchema),
});
const clearedSchema = z.object({ version: z.literal(1), at: z.number() });

/** A stretch of time that one agent spent working or blocked. */
export type Period = z.infer<typeof periodSchema>;

function fileName(time: number): string {
  return `${new Date(time).toISOString().slice(0, 10)}.jsonl`;
}

/** The periods that have ended, in a file for each day (UTC) that only the user can read. */
export class History {
  private readonly clearedFile: string;
  private readonly openFile: string;

  constructor(private readonly folder: string) {
    this.clearedFile = join(folder, 'cleared.json');
    this.openFile = join(folder, 'open.json');
  }

  /**
   * When the history was last cleared. Nothing earlier is shown, even of a period that spans it.
   */
  get clearedAt(): number {
    return readIfValid(this.clearedFile, clearedSchema)?.at ?? 0;
  }

  append(periods: Period[], now: number): void {
    if (periods.length === 0) return;
    const path = join(this.folder, fileName(now));
    if (stampOf(path) === null) makePrivateFolder(this.folder);
    else if (fs.statSync(path).size > MAX_BYTES_A_DAY) return;
    // Each line starts with a newline, so a line cut short by a crash cannot corrupt the next.
    const lines = periods.map((period) => `\n${JSON.stringify({ version: 1, ...period })}`);
    fs.appendFileSync(path, lines.join(''), { mode: 0o600 });
  }

  saveOpen(periods: Period[]): void {
    if (periods.length === 0) fs.rmSync(this.openFile, { force: true });
    else writeJson(this.openFile, { version: 1, periods });
  }

  /** The periods that were going on when the owner last saved them. */
  open(): Period[] {
    return readIfValid(this.openFile, openSchema)?.periods ?? [];
  }

  prune(now: number): void {
    const oldest = fileName(now - HISTORY_DAYS * DAY_MS);
    for (const name of this.days()) if (name < oldest) fs.rmSync(join(this.folder, name));
  }

  /** The periods that ended after `time`, and possibly some earlier ones from the same day. */
  since(time: number): Period[] {
    return this.days()
      .filter((name) => name >= fileName(time))
      .flatMap((name) => fs.readFileSync(join(this.folder, name), 'utf8').split('\n'))
      .flatMap((line) => {
        try {
          return line === '' ? [] : lineSchema.parse(JSON.parse(line));
        } catch {
          return [];
        }
      });
  }

  clear(now: number): void {
    writeJson(this.clearedFile, { version: 1, at: now });
    this.saveOpen([]);
    for (const name of this.days()) fs.rmSync(join(this.folder, name), { force: true });
  }

  private days(): string[] {
    const names = fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
    return names.filter((name) => DAY_FILE.test(name)).sort();
  }
}
