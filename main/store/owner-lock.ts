import { rmSync } from 'node:fs';
import * as z from 'zod';
import type { ProcessTable } from '../hosts/process-table';
import { readIfValid, stampOf, writeJson } from './json-file';

const holderSchema = z.object({
  version: z.literal(1),
  pid: z.number(),
  started: z.string(),
  role: z.string(),
});

/**
 * Each can do all that those before it can, and takes over from them. The first four are a `watch`:
 * plain, with tmux switches, with `--notify` and no desktop, and with `--notify` on a desktop.
 */
const ROLES = ['viewer', 'watch', 'alerter', 'notifier', 'app'] as const;

export type Role = (typeof ROLES)[number];

/** Says which process notifies, and writes the facts and tmux's options. */
export class OwnerLock {
  private started: string | null = null;
  private last: { stamp: string | null; isOurs: boolean } = { stamp: null, isOurs: false };

  constructor(
    private readonly path: string,
    private readonly role: Role,
    private readonly processes: ProcessTable,
  ) {}

  /** Whether this process is the owner now. Asked again and again, as the app takes over. */
  async claim(isFrozen: (pid: number) => boolean = () => false): Promise<boolean> {
    this.started ??= (await this.processes.startOf(process.pid)) ?? '';
    const holder = readIfValid(this.path, holderSchema);
    if (holder?.pid === process.pid && holder.started === this.started) return true;
    const outranked =
      holder !== null && ROLES.indexOf(holder.role as Role) >= ROLES.indexOf(this.role);
    if (outranked && !isFrozen(holder.pid)) {
      if ((await this.processes.startOf(holder.pid)) === holder.started) return false;
    }
    writeJson(this.path, { version: 1, pid: process.pid, started: this.started, role: this.role });
    return true;
  }

  isHeld(): boolean {
    const stamp = stampOf(this.path);
    if (stamp !== this.last.stamp) {
      const holder = readIfValid(this.path, holderSchema);
      // A read that failed is tried again.
      this.last = { stamp: holder && stamp, isOurs: holder?.pid === process.pid };
    }
    return this.last.isOurs;
  }

  release(): void {
    try {
      if (this.isHeld()) rmSync(this.path);
    } catch {
      // On a read-only disk it stays, and counts for nothing once this process has gone.
    }
  }
}
