import { readdir, readFile, readlink } from 'node:fs/promises';
import { numberIn } from '../tool';

/** What a process was started with; empty if it has ended or is not ours. */
export async function environmentOf(pid: number): Promise<Map<string, string>> {
  const text = await readFile(`/proc/${pid}/environ`, 'utf8').catch(() => '');
  const pairs = [...text.matchAll(/([^=\0]+)=([^\0]*)/g)];
  return new Map(pairs.map(([, name = '', value = '']) => [name, value]));
}

/** How many pseudo-terminals a process drives: one for each of its windows, tabs and splits. */
export async function countPtys(pid: number): Promise<number> {
  const descriptors = await readdir(`/proc/${pid}/fd`).catch(() => []);
  const indexes = await Promise.all(descriptors.map((fd) => ptyIndex(pid, fd).catch(() => null)));
  return new Set(indexes.filter((index) => index !== null)).size;
}

async function ptyIndex(pid: number, fd: string): Promise<number | null> {
  if (!(await readlink(`/proc/${pid}/fd/${fd}`)).endsWith('/ptmx')) return null;
  return numberIn(await readFile(`/proc/${pid}/fdinfo/${fd}`, 'utf8'), /^tty-index:\s*(\d+)/m);
}
