// Caches each branch's pull or merge request, in a file that Panelight's processes share.
import * as z from 'zod';
import { mergeRequestSchema, type MergeRequest } from '../model/merge-request';
import { messageOf } from '../model/wording';
import { readIfValid, writeJson } from '../store/json-file';
import { FORGE_TOOLS, forgesOf, readRequest, type Forge } from './forges';
import type { GitTools } from './git-tools';

const MINUTE = 60_000;
const RUNNING_MS = MINUTE / 2;
const SETTLED_MS = 2 * MINUTE;
const RATE_LIMIT_MS = 15 * MINUTE;
const LONGEST_WAIT_MS = 30 * MINUTE;
/** A merge request that could not be refreshed for this long is no longer shown. */
const TRUSTED_MS = 20 * MINUTE;
const RATE_LIMIT = /rate limit|too many requests|\b429\b/i;

const entrySchema = z.object({
  request: mergeRequestSchema.nullable(),
  readAt: z.number(),
  dueAt: z.number(),
  failures: z.number(),
});
const fileSchema = z.object({ version: z.literal(1), entries: z.record(z.string(), entrySchema) });

type Entry = z.infer<typeof entrySchema>;

/** A branch, and the folder in which it is checked out. */
export interface BranchCheckout {
  tools: GitTools;
  folder: string;
  branch: string;
}

export class MergeRequestCache {
  private loaded: Map<string, Entry> | null = null;
  /** Kept for each forge, because a rate limit applies to the account and so to every checkout. */
  private readonly limitedUntil = new Map<Forge, number>();

  constructor(
    private readonly file: string,
    private readonly now: () => number = Date.now,
  ) {}

  /** The cached merge request. It never asks the forge. */
  known(place: BranchCheckout): MergeRequest | null {
    const entry = this.entries.get(keyOf(place));
    return entry && this.now() - entry.readAt < TRUSTED_MS ? entry.request : null;
  }

  isDue(place: BranchCheckout): boolean {
    const wait = (this.entries.get(keyOf(place))?.dueAt ?? 0) - this.now();
    return wait <= 0 || wait > LONGEST_WAIT_MS;
  }

  /** Asks the forge. A failure only delays the next attempt. */
  async refresh(place: BranchCheckout): Promise<void> {
    const key = keyOf(place);
    const before = this.entries.get(key) ?? { request: null, readAt: 0, failures: 0 };
    try {
      const forges = await this.forgesFor(place);
      const request = forges.length === 0 ? null : await this.ask(place, forges);
      const dueAt = this.now() + (request?.pipeline === 'running' ? RUNNING_MS : SETTLED_MS);
      this.entries.set(key, { request, readAt: this.now(), dueAt, failures: 0 });
      if (request === null && before.request === null) return;
    } catch {
      const failures = before.failures + 1;
      const dueAt = this.now() + Math.min(MINUTE * 2 ** failures, LONGEST_WAIT_MS);
      this.entries.set(key, { ...before, dueAt, failures });
    }
    this.save();
  }

  private get entries(): Map<string, Entry> {
    this.loaded ??= new Map(Object.entries(readIfValid(this.file, fileSchema)?.entries ?? {}));
    return this.loaded;
  }

  private async forgesFor({ tools, folder }: BranchCheckout): Promise<Forge[]> {
    const installed: Forge[] = [];
    for (const forge of ['github', 'gitlab'] as const) {
      if (await tools.has(FORGE_TOOLS[forge])) installed.push(forge);
    }
    const remotes = installed.length > 0 ? await tools.tryGit(folder, ['remote', '-v']) : null;
    return forgesOf(remotes ?? '').filter((forge) => installed.includes(forge));
  }

  private async ask(
    { tools, folder }: BranchCheckout,
    forges: Forge[],
  ): Promise<MergeRequest | null> {
    for (const forge of forges) {
      if ((this.limitedUntil.get(forge) ?? 0) > this.now()) continue;
      try {
        return await readRequest(tools, folder, forge);
      } catch (error) {
        if (RATE_LIMIT.test(messageOf(error))) {
          this.limitedUntil.set(forge, this.now() + RATE_LIMIT_MS);
        }
      }
    }
    throw new Error('No forge answered.');
  }

  private save(): void {
    const recent = [...this.entries].filter(([, { dueAt }]) => this.now() - dueAt < TRUSTED_MS);
    try {
      writeJson(this.file, { version: 1, entries: Object.fromEntries(recent) });
    } catch {
      // The file is only a cache, so this process continues with the entries in memory.
    }
  }
}

export function keyOf({ tools, folder, branch }: BranchCheckout): string {
  return `${tools.host.name} ${branch} ${folder}`;
}
