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
  /** The socket on which the owner serves commands. */
  socket: z.string().nullable().default(null),
});

/**
 * From lowest to highest. A role can do all that lower roles can, and takes ownership from them.
 * The first four are `watch` processes: plain, with tmux switches, with `--notify` and no desktop,
 * and with `--notify` on a desktop.
 */
const ROLES = ['viewer', 'watch', 'alerter', 'notifier', 'app'] as const;

export type Role = (typeof ROLES)[number];

/** The role of the owner, if one is alive. */
export async function ownerRole(path: string, processes: ProcessTable): Promise<string | null> {
  const holder = readIfValid(path, holderSchema);
  const started = holder && (await processes.startOf(holder.pid).catch(() => null));
  return holder?.started === started ? holder.role : null;
}

/**
 * Records which process is the owner: the one that sends alerts and writes facts and tmux options.
 */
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

  /**
   * Takes the lock if its holder is absent, dead, frozen or of a lower role. Returns whether this
   * process is now the owner.
   */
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
      // The stamp is not kept after a failed read, so the next call reads again.
      this.last = { stamp: holder && stamp, isOurs: holder?.pid === process.pid };
    }
    return this.last.isOurs;
  }

  release(): void {
    try {
      if (this.isHeld()) rmSync(this.path);
    } catch {
      // On a read-only disk the lock stays, but it is ignored once this process has exited.
    }
  }

  /** If the process table cannot be read, a process is identified by its pid alone. */
  private startOf(pid: number): Promise<string | null> {
    return this.processes.startOf(pid).catch(() => (isRunning(pid) ? '' : null));
  }
}
