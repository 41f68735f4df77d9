import { appendFileSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Board } from '../model/board';
import { clip, oneLine } from '../model/text';
import type { Home } from './home';
import { makePrivateFolder } from './atomic-write';

const MAX_BYTES = 128 * 1024;
const MAX_LINE = 400;

export function logPath(home: Home): string {
  return join(dirname(home.facts), 'panelight.log');
}

/** The event log: one small file and its predecessor, which only the user can read. */
export class Log {
  private problems = new Set<string>();

  constructor(private readonly path: string) {}

  write(event: string): void {
    try {
      makePrivateFolder(dirname(this.path));
      const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
      if (size >= MAX_BYTES) renameSync(this.path, `${this.path}.1`);
      const line = `${new Date().toISOString()} ${clip(oneLine(event), MAX_LINE)}\n`;
      appendFileSync(this.path, line, { mode: 0o600 });
    } catch {
      // The board already reports a full disk, and there is nowhere else to report this failure.
    }
  }

  /**
   * Logs the problems that began or ended. Their messages are left out, as they may quote a screen.
   */
  logProblemChanges(board: Board): void {
    const now = new Set(board.problems.map(({ code, host }) => `${code} on ${host}`));
    for (const problem of this.problems) if (!now.has(problem)) this.write(`ended: ${problem}`);
    for (const problem of now) if (!this.problems.has(problem)) this.write(`began: ${problem}`);
    this.problems = now;
  }
}
