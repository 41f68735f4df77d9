import { readdirSync, readlinkSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import {
  snapshotOf,
  type ProcessDetails,
  type ProcessSnapshot,
  type ProcessTable,
} from '../process-table';
import { readProcFile, unlessGone } from './proc-files';

interface Stat extends Omit<ProcessDetails, 'argv' | 'executable'> {
  parent: number;
}

interface CachedProcess {
  parent: number;
  name: string;
  uid: number | undefined;
  firstSeenAt: number;
  readAt: number;
}

// Caching is safe: a parent changes only when a process is orphaned or its pid is reused.
const CACHE_MS = 30_000;
// A process this new is not cached, since a fork is usually followed by an exec.
const YOUNG_MS = 3000;
const CLOCK_TICK_MS = 10;

/** Linux's processes, from /proc. It spawns nothing, and reads in full only what is asked for. */
export class ProcTable implements ProcessTable {
  private known: Map<number, CachedProcess> | null = null;

  snapshot(): Promise<ProcessSnapshot> {
    const now = performance.now();
    const known = new Map<number, CachedProcess>();
    const stats = new Map<number, Stat>();
    for (const pid of readdirSync('/proc').map(Number).filter(Number.isInteger)) {
      const old = this.known?.get(pid);
      if (old && now - old.readAt < CACHE_MS && old.readAt - old.firstSeenAt > YOUNG_MS) {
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

  /** /proc counts in clock ticks since boot. */
  startTime(started: string): number {
    return Date.now() - uptime() * 1000 + Number(started) * CLOCK_TICK_MS || 0;
  }
}

function readStat(pid: number): Stat | null {
  const line = readProcFile(pid, 'stat');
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
  const commandLine = readProcFile(pid, 'cmdline') ?? '';
  const executable = unlessGone(() => readlinkSync(`/proc/${pid}/exe`));
  return {
    ...stat,
    argv: commandLine.split('\0').filter(Boolean),
    // An agent that has updated itself runs from a file that is gone.
    executable: executable?.replace(/ \(deleted\)$/, '') ?? null,
  };
}
