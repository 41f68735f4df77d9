import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import {
  snapshotOf,
  type ProcessDetails,
  type ProcessSnapshot,
  type ProcessTable,
} from './process-table';

interface Stat extends Omit<ProcessDetails, 'argv' | 'executable'> {
  parent: number;
}

// A parent changes only when a process is orphaned or its pid reused.
const PARENTS_TRUSTED_MS = 30_000;

/** Linux's processes, from /proc. It spawns nothing, and reads in full only what is asked for. */
export class ProcTable implements ProcessTable {
  private parents = new Map<number, number>();
  private parentsReadAt = 0;

  snapshot(): Promise<ProcessSnapshot> {
    if (performance.now() - this.parentsReadAt > PARENTS_TRUSTED_MS) {
      this.parents.clear();
      this.parentsReadAt = performance.now();
    }
    const known = this.parents;
    this.parents = new Map();
    for (const pid of readdirSync('/proc').map(Number).filter(Number.isInteger)) {
      const parent = known.get(pid) ?? readStat(pid)?.parent;
      if (parent !== undefined) this.parents.set(pid, parent);
    }
    return Promise.resolve(snapshotOf(this.parents, readDetails));
  }

  startOf(pid: number): Promise<string | null> {
    return Promise.resolve(readStat(pid)?.started ?? null);
  }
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

function readDetails(pid: number): ProcessDetails | null {
  const stat = readStat(pid);
  if (stat === null) return null;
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
function unlessGone(read: () => string): string | null {
  try {
    return read();
  } catch {
    return null;
  }
}
