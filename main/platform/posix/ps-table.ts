import { basename } from 'node:path';
import {
  snapshotOf,
  type ProcessDetails,
  type ProcessSnapshot,
  type ProcessTable,
} from '../process-table';
import type { RunCommand } from '../run-command';
import { BusyBoxTable } from './busybox-table';
import { splitArguments } from './ps-arguments';

const TIMEOUT_MS = 5000;
const START = String.raw`\w+ +\w+ +\d+ +[\d:]+ +\d+`;
const ROW = new RegExp(String.raw`^ *(\d+) +(\d+) +(\S+) +(${START}) +(.*)$`, 'gm');
// A start time must read the same after the person changes language or time zone. Without a UTF-8
// locale, which only macOS has under this name, its `ps` prints "é" as "M-CM-)".
const LOCALE = ['LC_ALL=', 'LANG=C', 'LC_TIME=C', 'LC_MESSAGES=C', 'LC_CTYPE=UTF-8', 'TZ=UTC'];

/** Processes as `ps` lists them, on macOS, and on any host reached by SSH or WSL. */
export class PsTable implements ProcessTable {
  /** Takes over once `ps` has turned out to be BusyBox's. */
  private busyBox: BusyBoxTable | null = null;

  constructor(private readonly run: RunCommand) {}

  snapshot(): Promise<ProcessSnapshot> {
    return this.read(
      () => this.listAll(),
      (table) => table.snapshot(),
    );
  }

  startOf(pid: number): Promise<string | null> {
    return this.read(
      () => this.listStart(pid),
      (table) => table.startOf(pid),
    );
  }

  startTime(started: string): number {
    return this.busyBox?.startTime(started) ?? (Date.parse(`${started} UTC`) || 0);
  }

  private async read<Value>(
    usual: () => Promise<Value>,
    other: (table: BusyBoxTable) => Promise<Value>,
  ): Promise<Value> {
    if (this.busyBox) return other(this.busyBox);
    return usual().catch((error: Error) => {
      if (!error.message.includes('BusyBox')) throw error;
      return other((this.busyBox ??= new BusyBoxTable(this.run)));
    });
  }

  private async listAll(): Promise<ProcessSnapshot> {
    // Both a name and a command line can hold spaces, so each needs to be a last column.
    const [rows, names] = await Promise.all([
      this.ps('-A', '-o', 'pid=,ppid=,stat=,lstart=,args='),
      this.ps('-A', '-o', 'pid=,uid=,comm='),
    ]);
    if (rows === '' || names === '') throw new Error('ps listed no processes');
    return parsePs(rows, names);
  }

  private async listStart(pid: number): Promise<string | null> {
    const row = (await this.ps('-p', String(pid), '-o', 'stat=,lstart=')).trim();
    return row.startsWith('Z') ? null : (new RegExp(START).exec(row)?.[0] ?? null);
  }

  private async ps(...args: string[]): Promise<string> {
    const argv = ['env', ...LOCALE, 'ps', '-ww', ...args];
    const { status, stdout, stderr } = await this.run(argv, TIMEOUT_MS);
    // It exits with 1, and prints nothing, if no process matches. Any other failure proves nothing.
    if (status === 0 || (status === 1 && `${stdout}${stderr}`.trim() === '')) return stdout;
    throw new Error(`ps failed: ${stderr.trim() || `status ${status}`}`);
  }
}

export function parsePs(rows: string, names: string): ProcessSnapshot {
  const programs = new Map(
    [...names.matchAll(/^ *(\d+) +(?:(-?\d+) +)?(.*)$/gm)].map(([, pid, uid, name = '']) => [
      Number(pid),
      { uid: Number(uid), name },
    ]),
  );
  const parents = new Map<number, number>();
  const details = new Map<number, ProcessDetails>();
  for (const [, id, parent, flags = '', started = '', args = ''] of rows.matchAll(ROW)) {
    if (flags.startsWith('Z')) continue;
    const pid = Number(id);
    const program = programs.get(pid)?.name ?? '';
    parents.set(pid, Number(parent));
    details.set(pid, {
      pid,
      name: basename(program),
      argv: splitArguments(args, program),
      executable: program.startsWith('/') ? program : null,
      started,
      foreground: flags.includes('+'),
      stopped: flags.startsWith('T'),
    });
  }
  return snapshotOf(
    parents,
    (pid) => details.get(pid) ?? null,
    (pid) => programs.get(pid),
  );
}
