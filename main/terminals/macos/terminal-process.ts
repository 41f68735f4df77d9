import type { RunTool } from '../run-tool';

/** In the order given; a process that has ended is left out. */
export async function executablesOf(run: RunTool, pids: number[]): Promise<string[]> {
  if (pids.length === 0) return [];
  const { stdout } = await run(['ps', '-ww', '-o', 'pid=,comm=', '-p', pids.join(',')]);
  const rows = [...stdout.matchAll(/^ *(\d+) (.+)$/gm)];
  const byPid = new Map(rows.map(([, pid, path]) => [Number(pid), path]));
  return pids.flatMap((pid) => byPid.get(pid) ?? []);
}

export async function commandAndEnvironmentOf(run: RunTool, pid: number): Promise<string> {
  return (await run(['ps', '-E', '-ww', '-o', 'command=', '-p', String(pid)])).stdout;
}

/** `ps` marks no boundaries, so a value is cut at its first space. */
export function environmentIn(psOutput: string): Map<string, string> {
  const pairs = [...psOutput.matchAll(/ ([A-Z_]+)=(\S*)/g)];
  return new Map(pairs.map(([, name = '', value = '']) => [name, value]));
}
