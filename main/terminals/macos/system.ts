import { numberIn, type RunTool } from '../tool';
import type { Presence } from '../types';

export interface FrontApp {
  bundleId: string;
  pid: number | null;
}

/** Asks Launch Services, which needs no consent. */
export async function frontApp(run: RunTool): Promise<FrontApp | null> {
  const serial = (await run(['lsappinfo', 'front'])).stdout.trim();
  if (!serial.startsWith('ASN:')) return null;
  const [bundle, pid] = await Promise.all([
    run(['lsappinfo', 'info', '-only', 'bundleid', serial]),
    run(['lsappinfo', 'info', '-only', 'pid', serial]),
  ]);
  const bundleId = /(?:CFBundleIdentifier"|bundleID)="([^"]+)"/.exec(bundle.stdout)?.[1];
  return bundleId ? { bundleId, pid: numberIn(pid.stdout, /\bpid"?\s*=\s*(\d+)/) } : null;
}

/** In the order given; a process that has ended is left out. */
export async function executablesOf(run: RunTool, pids: number[]): Promise<string[]> {
  if (pids.length === 0) return [];
  const { stdout } = await run(['ps', '-ww', '-o', 'pid=,comm=', '-p', pids.join(',')]);
  const rows = [...stdout.matchAll(/^ *(\d+) (.+)$/gm)];
  const byPid = new Map(rows.map(([, pid, path]) => [Number(pid), path]));
  return pids.flatMap((pid) => byPid.get(pid) ?? []);
}

/** A process's command line, and then its environment. */
export async function launchOf(run: RunTool, pid: number): Promise<string> {
  return (await run(['ps', '-E', '-ww', '-o', 'command=', '-p', String(pid)])).stdout;
}

/** `ps` marks no boundaries, so a value is cut at its first space. */
export function environmentIn(launch: string): Map<string, string> {
  const pairs = [...launch.matchAll(/ ([A-Z_]+)=(\S*)/g)];
  return new Map(pairs.map(([, name = '', value = '']) => [name, value]));
}

export async function macPresence(run: RunTool): Promise<Presence> {
  const [input, root] = await Promise.all([
    run(['ioreg', '-r', '-d', '1', '-c', 'IOHIDSystem']),
    run(['ioreg', '-n', 'Root', '-d', '1']),
  ]);
  const idleNs = numberIn(input.stdout, /"HIDIdleTime" = (\d+)/);
  return {
    idleMs: idleNs === null ? null : Math.round(idleNs / 1e6),
    locked: /"CGSSessionScreenIsLocked" ?= ?Yes/.test(root.stdout),
  };
}
