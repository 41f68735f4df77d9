import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import {
  snapshotOf,
  type ProcessDetails,
  type ProcessSnapshot,
  type ProcessTable,
} from './process-table';

interface Stat extends Omit<ProcessDetails, 'argv' | 'executable'> {
  parent: number;
}

interface Known {
  parent: number;
  name: string;
  uid: number | undefined;
  firstSeenAt: number;
  readAt: number;
}

// A parent changes only when a process is orphaned or its pid reused.
const TRUSTED_MS = 30_000;
// A process that was just forked is about to become another program.
const YOUNG_MS = 3000;
const GONE_OR_CLOSED = ['ENOENT', 'ESRCH', 'EACCES', 'EPERM'];

/** Linux's processes, from /proc. It spawns nothing, and reads in full only what is asked for. */
export class ProcTable implements ProcessTable {
  private known: Map<number, Known> | null = null;

  snapshot(): Promise<ProcessSnapshot> {
    const now = performance.now();
    const known = new Map<number, Known>();
    const stats = new Map<number, Stat>();
    for (const pid of readdirSync('/proc').map(Number).filter(Number.isInteger)) {
      const old = this.known?.get(pid);
      if (old && now - old.readAt < TRUSTED_MS && old.readAt - old.firstSeenAt > YOUNG_MS) {
        known.set(pid, old);
        continue;
      }
      const stat = readStat(pid);
      if (stat === null) continue;
      stats.set(pid, stat);
      const firstSeenAt = old?.firstSeenAt ?? (this.known ? now : -Infinity);
      known.set(pid, {
        parent: stat.parent,
        name: stat.name,
        uid: undefined,
        firstSeenAt,
        readAt: now,
      });
    }
    if (known.size === 0) throw new Error('/proc lists no processes');
    this.known = known;
    const parents = new Map([...known].map(([pid, { parent }]) => [pid, parent]));
    const details = new Map<number, ProcessDetails | null>();
    const detailsOf = (pid: number): ProcessDetails | null => {
      if (!details.has(pid)) details.set(pid, withCommand(stats.get(pid) ?? readStat(pid)));
      return details.get(pid) ?? null;
    };
    return Promise.resolve(
      snapshotOf(parents, detailsOf, (pid) => {
        const entry = known.get(pid);
        if (entry === undefined) return undefined;
        entry.uid ??= unlessGone(() => statSync(`/proc/${pid}`).uid) ?? -1;
        return { uid: entry.uid, name: entry.name };
      }),
    );
  }

  startOf(pid: number): Promise<string | null> {
    return new Promise((resolve) => resolve(readStat(pid)?.started ?? null));
  }
}

/** Its variables, as `NAME=value`. */
export function environmentOf(pid: number): string[] {
  return unlessGone(() => readFileSync(`/proc/${pid}/environ`, 'utf8'))?.split('\0') ?? [];
}

function readStat(pid: number): Stat | null {
  const line = unlessGone(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  if (!line) return null;
  // The name can itself hold spaces and brackets.
  const nameEnd = line.lastIndexOf(')');
  const fields = line.slice(nameEnd + 2).split(' ');
  const [state, parent, group, , , terminalGroup] = fields;
  if (state === 'Z') return null;
  return {
    pid,
    name: line.slice(line.indexOf('(') + 1, nameEnd),
    parent: Number(parent),
    started: fields[19] ?? '',
    foreground: group === terminalGroup,
    stopped: state === 'T',
  };
}

function withCommand(stat: Stat | null): ProcessDetails | null {
  if (stat === null) return null;
  const { pid } = stat;
  const commandLine = unlessGone(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8')) ?? '';
  const executable = unlessGone(() => readlinkSync(`/proc/${pid}/exe`));
  return {
    ...stat,
    argv: commandLine.split('\0').filter(Boolean),
    // An agent that has updated itself runs from a file that is gone.
    executable: executable?.replace(/ \(deleted\)$/, '') ?? null,
  };
}

/** A process can end at any moment, and another user's keeps some of its files closed. */
function unlessGone<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    // Any other failure, such as too many open files, is no sign that it has ended.
    if (GONE_OR_CLOSED.includes((error as NodeJS.ErrnoException).code ?? '')) return null;
    throw error;
  }
}
