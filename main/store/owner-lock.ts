import { rmSync } from 'node:fs';
import * as z from 'zod';
import type { ProcessTable } from '../platform/process-table';
import { isRunning } from '../platform/is-running';
import { readIfValid, stampOf, writeJson } from './json-file';

const holderSchema = z.object({
  version: z.literal(1),
  pid: z.number(),
  started: z.string(),
  role: z.string(),
  /** Where commands reach it. */
  socket: z.string().nullable().default(null),
});

/**
 * Each can do all that those before it can, and takes over from them. The first four are a `watch`:
 * plain, with tmux switches, with `--notify` and no desktop, and with `--notify` on a desktop.
 */
const ROLES = ['viewer', 'watch', 'alerter', 'notifier', 'app'] as const;

export type Role = (typeof ROLES)[number];

/** Says which process notifies, and writes the facts and tmux's options. */
export class OwnerLock {
  /** The socket that this process last put in the lock. */
  socket: string | null = null;
  private started: string | null = null;
  private last: { stamp: string | null; isOurs: boolean } = { stamp: null, isOurs: false };

  constructor(
    private readonly path: string,
    private readonly role: Role,
    private readonly processes: ProcessTable,
  ) {}

  /** Whether this process is the owner now. It takes over from a lesser, dead or frozen one. */
  async claim(socket: string | null = null, isHolderFrozen = false): Promise<boolean> {
    const { pid } = process;
    const started = (this.started ??= (await this.startOf(pid)) ?? '');
    const holder = readIfValid(this.path, holderSchema);
    const isOurs = holder?.pid === pid && holder.started === started;
    const isOutranked =
      holder !== null && !isOurs && ROLES.indexOf(holder.role as Role) >= ROLES.indexOf(this.role);
    if (isOutranked && !isHolderFrozen && (await this.startOf(holder.pid)) === holder.started) {
      return false;
    }
    if (!isOurs || holder.socket !== socket) {
      writeJson(this.path, { version: 1, pid, started, role: this.role, socket });
    }
    this.socket = socket;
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

  /** Where the process table cannot be read, a process is known by its pid alone. */
  private startOf(pid: number): Promise<string | null> {
    return this.processes.startOf(pid).catch(() => (isRunning(pid) ? '' : null));
  }
}
