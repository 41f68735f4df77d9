// BusyBox's `ps` tells neither a process's start nor whether it is in the foreground, so those come
// from /proc, which every system with BusyBox has.
import { snapshotOf, type ProcessSnapshot, type ProcessTable } from '../process-table';
import type { RunCommand } from '../run-command';

const TIMEOUT_MS = 5000;
const CLOCK_TICK_MS = 10;
const SEPARATOR = '\n--\n';
// A process can end between the pattern's expansion and the read, so failures are ignored.
const READ_ALL = `exec 2>/dev/null; cd /proc || exit; cat [0-9]*/stat; echo --
  grep -H '^Uid:' [0-9]*/status; echo --; grep '^btime' stat; echo --; ps -o pid,args`;
const READ_ONE = '[ -e /proc/self/stat ] || exit; cat "/proc/$1/stat" 2>/dev/null; :';
// The name can itself hold spaces and brackets.
const STAT = /^(\d+) \((.*)\) (\S(?: -?\d+){19})/gm;

export class BusyBoxTable implements ProcessTable {
  private bootedAt = NaN;

  constructor(private readonly run: RunCommand) {}

  async snapshot(): Promise<ProcessSnapshot> {
    const parts = (await this.script(READ_ALL)).split(SEPARATOR);
    const [stats = '', statuses = '', boot = '', commands = ''] = parts;
    const byPid = (text: string, pattern: RegExp): Map<number, string> =>
      new Map([...text.matchAll(pattern)].map(([, pid, value = '']) => [Number(pid), value]));
    const uids = byPid(statuses, /^(\d+)\/status:Uid:\s+\d+\s+(\d+)/gm);
    // It puts the name in braces before a command line that does not start with it.
    const lines = byPid(commands, /^ *(\d+) +(?:\{.{1,15}?\} )?(.*)$/gm);
    const processes = new Map(parseStats(stats).map((stat) => [stat.pid, stat]));
    if (processes.size === 0 || lines.size === 0) throw new Error('ps listed no processes');
    this.bootedAt = Number(boot.split(' ')[1]) * 1000;
    return snapshotOf(
      new Map([...processes].map(([pid, { parent }]) => [pid, parent])),
      (pid) => {
        const stat = processes.get(pid);
        const argv = lines.get(pid)?.split(' ').filter(Boolean) ?? [];
        return stat ? { ...stat, argv, executable: null } : null;
      },
      (pid) => ({ uid: Number(uids.get(pid)), name: processes.get(pid)?.name ?? '' }),
    );
  }

  async startOf(pid: number): Promise<string | null> {
    return parseStats(await this.script(READ_ONE, String(pid)))[0]?.started ?? null;
  }

  startTime(started: string): number {
    return this.bootedAt + parseInt(started, 10) * CLOCK_TICK_MS || 0;
  }

  private async script(text: string, ...args: string[]): Promise<string> {
    const { status, stdout } = await this.run(['sh', '-c', text, 'sh', ...args], TIMEOUT_MS);
    if (status !== 0) throw new Error(`ps failed: status ${status}`);
    return stdout;
  }
}

interface Stat {
  pid: number;
  parent: number;
  name: string;
  started: string;
  foreground: boolean;
  stopped: boolean;
}

function parseStats(text: string): Stat[] {
  return [...text.matchAll(STAT)].flatMap(([, pid, name = '', rest = '']) => {
    const fields = rest.split(' ');
    const [state, parent, group, , , terminalGroup] = fields;
    if (state === 'Z') return [];
    return {
      ...{ pid: Number(pid), parent: Number(parent), name },
      // A bare number would say that the arguments are exact. See `hasExactArguments`.
      started: `${fields[19]} ticks`,
      foreground: group === terminalGroup,
      stopped: state === 'T',
    };
  });
}
