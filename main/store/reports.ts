import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { endHooksBefore } from '../agents/records/waiting-hooks';
import { reportSchema, type Report } from '../model/evidence';
import { clip } from '../model/text';
import { readIfValid, stampOf, writeJson } from './json-file';
import { removeStaleTempFiles } from './atomic-write';

const KEEP_MS = 86_400_000;
const MAX_FILE_BYTES = 64 * 1024;
export const MAX_REASON_KEPT = 1000;

/**
 * The latest report about each agent. With one file for each agent, unread reports cannot pile up.
 */
export class Reports {
  private stamp: string | null = null;
  private sorted: Report[] = [];
  private known = new Map<string, { stamp: string; report: Report }>();

  constructor(readonly folder: string) {}

  /** Where hooks keep the requests that wait for an answer. */
  get requestsFolder(): string {
    return join(this.folder, '../requests');
  }

  post(report: Omit<Report, 'at' | 'version'> & { agent: string }): void {
    const reason = report.reason && clip(report.reason, MAX_REASON_KEPT);
    writeJson(join(this.folder, `${report.agent}.json`), { version: 1, ...report, reason });
  }

  /**
   * Newest first. Reports are renamed into place, so the list changes only when the folder does.
   */
  all(): Report[] {
    const stamp = stampOf(this.folder);
    if (stamp !== this.stamp) this.read();
    // Two changes in one tick of the file system's clock have the same stamp, so reread after a new
    // report.
    this.stamp = Math.abs(Date.now() - (this.sorted[0]?.at ?? 0)) < 100 ? '' : stamp;
    return this.sorted;
  }

  /** Deletes old reports and leftover temporary files. Only the owner calls this. */
  prune(): void {
    removeStaleTempFiles(this.folder);
    endHooksBefore(this.requestsFolder, Date.now() - KEEP_MS);
    for (const [path, { report }] of this.known) {
      if (Date.now() - report.at > KEEP_MS) rmSync(path, { force: true });
    }
  }

  private read(): void {
    const before = this.known;
    this.known = new Map();
    for (const name of existsSync(this.folder) ? readdirSync(this.folder) : []) {
      const path = join(this.folder, name);
      const stats = name.endsWith('.json') && statSync(path, { throwIfNoEntry: false });
      if (!stats) continue;
      const stamp = `${stats.ino} ${stats.mtimeMs}`;
      const old = before.get(path);
      const report =
        old?.stamp === stamp ? old.report : readIfValid(path, reportSchema, MAX_FILE_BYTES);
      if (report) this.known.set(path, { stamp, report: { ...report, at: stats.mtimeMs } });
    }
    this.sorted = [...this.known.values()].map(({ report }) => report).sort((a, b) => b.at - a.at);
  }
}
