// What a process and all below it cost, from Linux's /proc.
import { readdirSync, readFileSync } from 'node:fs';

const TICK_MS = 10;

function read(pid: number, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

const statOf = (pid: number) => read(pid, 'stat').split(') ').at(-1).split(' ').map(Number);

export function family(root: number): number[] {
  const all = readdirSync('/proc').map(Number).filter(Boolean);
  const parents = new Map(all.map((pid) => [pid, statOf(pid)[1]]));
  const below = (pid: number) => [
    pid,
    ...all.filter((one) => parents.get(one) === pid).flatMap(below),
  ];
  return below(root);
}

/** User and system time, with that of children that have ended. */
export function cpuMs(pids: number[]) {
  const ticks = pids.flatMap((pid) => statOf(pid).slice(11, 15));
  return ticks.reduce((sum, count) => sum + count, 0) * TICK_MS;
}

/** It rises by one for each process or thread that starts in this process namespace. */
export function lastPid() {
  return Number(readFileSync('/proc/loadavg', 'utf8').split(' ').at(-1));
}

/** Proportional set size, so that shared pages count once. */
export function memoryMb(pids: number[]) {
  const sizes = pids.map((pid) =>
    Number(/^Pss:\s+(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0),
  );
  return sizes.reduce((sum, size) => sum + size, 0) / 1024;
}

export function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}
