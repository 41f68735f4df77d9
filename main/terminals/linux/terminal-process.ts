import { readdir, readFile, readlink } from 'node:fs/promises';
import { numberIn } from '../run-tool';
import type { TerminalClient } from '../types';

/** Empty if the process has ended or is another user's. */
export async function environmentOf(pid: number): Promise<Map<string, string>> {
  const text = await readFile(`/proc/${pid}/environ`, 'utf8').catch(() => '');
  const pairs = [...text.matchAll(/([^=\0]+)=([^\0]*)/g)];
  return new Map(pairs.map(([, name = '', value = '']) => [name, value]));
}

/** The terminal's executable: that of the nearest ancestor which is not on the client's tty. */
export async function terminalProgramOf(client: TerminalClient): Promise<string> {
  const tty = await ttyNumber(client.pid);
  for (const pid of client.ancestors) {
    if ((await ttyNumber(pid)) !== tty) return readlink(`/proc/${pid}/exe`).catch(() => '');
  }
  return '';
}

async function ttyNumber(pid: number): Promise<string | undefined> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
  return stat.slice(stat.lastIndexOf(')')).split(' ')[5];
}

/** A window system does not report tabs, but a terminal with more ptys than windows has some. */
export async function hasTabs(
  client: TerminalClient,
  owner: number,
  windowCount: number,
): Promise<boolean> {
  const processes = client.ancestors.slice(0, client.ancestors.indexOf(owner) + 1);
  return (await Promise.all(processes.map(countPtys))).some((count) => count > windowCount);
}

/** How many pseudo-terminals a process drives: one for each of its windows, tabs and splits. */
async function countPtys(pid: number): Promise<number> {
  const descriptors = await readdir(`/proc/${pid}/fd`).catch(() => []);
  const indexes = await Promise.all(descriptors.map((fd) => ptyIndex(pid, fd).catch(() => null)));
  return new Set(indexes.filter((index) => index !== null)).size;
}

async function ptyIndex(pid: number, fd: string): Promise<number | null> {
  if (!(await readlink(`/proc/${pid}/fd/${fd}`)).endsWith('/ptmx')) return null;
  return numberIn(await readFile(`/proc/${pid}/fdinfo/${fd}`, 'utf8'), /^tty-index:\s*(\d+)/m);
}
