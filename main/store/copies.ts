import { existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { ProcessTable } from '../hosts/process-table';
import { readIfValid, stampOf, writeJson } from './json-file';

const flagsSchema = z.object({
  hosts: z.array(z.string()),
  markers: z.enum(['all', 'blocked']).optional(),
  statusRight: z.boolean().optional(),
  jumpKeys: z.boolean().optional(),
});
const copySchema = z.object({ version: z.literal(1), started: z.string(), flags: flagsSchema });

/** What a copy was asked for on its command line, and leaves to the owner. */
export type Flags = z.infer<typeof flagsSchema>;

// Counted in this process's own ticks, which a sleep of the machine stops too.
const FROZEN_AFTER_TICKS = 10;

/** The copies that are running. Each has a file with its flags, and touches it as a heartbeat. */
export class Copies {
  private readonly others = new Map<number, { flags: Flags; stamp: string; silent: number }>();
  private started: string | null = null;
  private isListed = false;

  constructor(
    private readonly folder: string,
    private readonly own: Flags,
    private readonly processes: ProcessTable,
  ) {}

  /** Those of every copy, this one first. */
  get flags(): Flags[] {
    return [this.own, ...[...this.others.values()].map(({ flags }) => flags)];
  }

  isFrozen(pid: number): boolean {
    return (this.others.get(pid)?.silent ?? 0) >= FROZEN_AFTER_TICKS;
  }

  /** To be called once a second. A copy that runs alone writes nothing after the first call. */
  async tick(): Promise<void> {
    this.started ??= (await this.processes.startOf(process.pid)) ?? '';
    try {
      const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
      const pids = names.filter((name) => /^[1-9]\d*\.json$/.test(name)).map((n) => parseInt(n));
      for (const pid of this.others.keys()) if (!pids.includes(pid)) this.others.delete(pid);
      this.beat(pids);
      for (const pid of pids) if (pid !== process.pid) await this.check(pid);
    } catch {
      // On a disk that takes no heartbeat, silence proves nothing. Saving reports the fault.
    }
  }

  leave(): void {
    try {
      rmSync(this.pathOf(process.pid), { force: true });
    } catch {
      // It counts for nothing once this process has gone.
    }
  }

  private beat(pids: number[]): void {
    const path = this.pathOf(process.pid);
    if (!this.isListed || !pids.includes(process.pid)) {
      writeJson(path, { version: 1, started: this.started, flags: this.own });
      this.isListed = true;
    } else if (pids.length > 1) utimesSync(path, new Date(), new Date());
  }

  private async check(pid: number): Promise<void> {
    const path = this.pathOf(pid);
    const [stamp, known] = [stampOf(path), this.others.get(pid)];
    if (stamp === null) return;
    if (known && isRunning(pid)) {
      this.others.set(pid, {
        ...known,
        stamp,
        silent: stamp === known.stamp ? known.silent + 1 : 0,
      });
      return;
    }
    this.others.delete(pid);
    const copy = readIfValid(path, copySchema);
    if (copy === null) return;
    if ((await this.processes.startOf(pid)) !== copy.started) rmSync(path, { force: true });
    else this.others.set(pid, { flags: copy.flags, stamp, silent: 0 });
  }

  private pathOf(pid: number): string {
    return join(this.folder, `${pid}.json`);
  }
}

/** Costs no process, as asking the process table does on macOS. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
