import { execa } from 'execa';

export interface Process {
  pid: number;
  parent: number;
  /** Tells a process from a later one with the same pid. */
  started: string;
  args: string;
}

export async function listProcesses(): Promise<Process[]> {
  const { stdout } = await execa('ps', ['-Aww', '-o', 'pid=,ppid=,stat=,lstart=,args='], {
    env: { LC_ALL: 'C' },
  });
  return stdout.split('\n').flatMap((line) => {
    const [, pid, parent, status, started, args] =
      /^\s*(\d+)\s+(\d+)\s+(\S+)\s+((?:\S+\s+){4}\S+)\s+(.*)$/.exec(line) ?? [];
    if (!started || !args || status?.startsWith('Z')) return [];
    return [{ pid: Number(pid), parent: Number(parent), started, args }];
  });
}

/** Each parent comes before its children. */
export function descendants(all: Process[], pid: number): Process[] {
  return all
    .filter(({ parent }) => parent === pid)
    .flatMap((child) => [child, ...descendants(all, child.pid)]);
}

export async function commandName(pid: number): Promise<string> {
  return (await execa('ps', ['-o', 'comm=', '-p', String(pid)], { reject: false })).stdout.trim();
}

export function killAll(processes: Process[]): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
}
