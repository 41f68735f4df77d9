import type { RunTool } from '../run-tool';

/** An app that macOS starts has no locale, and `ps` would then escape all but ASCII. */
async function ps(run: RunTool, ...args: string[]): Promise<string> {
  return (await run(['ps', ...args], undefined, { LC_ALL: 'en_US.UTF-8' })).stdout;
}

export async function parentsAndPrograms(
  run: RunTool,
): Promise<{ pid: number; parent: number; program: string }[]> {
  const rows = (await ps(run, '-A', '-ww', '-o', 'pid=,ppid=,comm=')).matchAll(
    /^ *(\d+) +(\d+) (.+)$/gm,
  );
  return [...rows].map(([, pid, parent, program = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    program,
  }));
}

/** In the order given; a process that has ended is left out. */
export async function executablesOf(run: RunTool, pids: number[]): Promise<string[]> {
  if (pids.length === 0) return [];
  const stdout = await ps(run, '-ww', '-o', 'pid=,comm=', '-p', pids.join(','));
  const rows = [...stdout.matchAll(/^ *(\d+) (.+)$/gm)];
  const byPid = new Map(rows.map(([, pid, path]) => [Number(pid), path]));
  return pids.flatMap((pid) => byPid.get(pid) ?? []);
}

export function commandAndEnvironmentOf(run: RunTool, pid: number): Promise<string> {
  return ps(run, '-E', '-ww', '-o', 'command=', '-p', String(pid));
}

/** `ps` marks no boundaries, so a value is cut at its first space. */
export function environmentIn(psOutput: string): Map<string, string> {
  const pairs = [...psOutput.matchAll(/ ([A-Z_]+)=(\S*)/g)];
  return new Map(pairs.map(([, name = '', value = '']) => [name, value]));
}
