// What a host can tell about one process beyond the process table.
import { readdir, readFile, readlink } from 'node:fs/promises';
import { uptime } from 'node:os';
import type { Host } from './host';
import { environmentOf } from './proc-table';
import type { ProcessNode } from '../model/process';

const TIMEOUT_MS = 5000;
const CLOCK_TICK_MS = 10;
const LSOF = 'PATH=$PATH:/usr/sbin lsof -nP -Fn -a -p "$1"';
const LISTENING = /^ *\d+: (?:0100007F|0{8}):(\w{4}) \S+ 0A(?: +\S+){5} +(\d+)/gm;

function hasProc(host: Host): boolean {
  return host.isLocal && process.platform === 'linux';
}

async function ask(host: Host, script: string, pid: number, ...more: string[]): Promise<string> {
  const argv = ['sh', '-c', script, 'sh', String(pid), ...more];
  // On another host, a program beside the shell would be a connection of its own.
  const result = host.isLocal
    ? host.run(argv, { timeoutMs: TIMEOUT_MS })
    : host.shell.run(argv, '', TIMEOUT_MS);
  return (await result).stdout;
}

function lines(output: string): string[] {
  return output.split('\n').filter(Boolean);
}

/** The named variables of a process's environment. No other is kept, or leaves its host. */
export async function variablesOf(
  host: Host,
  pid: number,
  names: string[],
): Promise<Record<string, string>> {
  // Without /proc, `ps -E` appends the environment to the command line, with spaces between.
  const script = String.raw`
    if [ -e /proc/$1/environ ]; then tr '\0' '\n' </proc/$1/environ
    else all=$(ps -wwE -o command= -p "$1"); own=$(ps -ww -o command= -p "$1")
      printf '%s\n' "${'${all#"$own"}'}" | awk '{ gsub(/ [A-Za-z_][A-Za-z0-9_]*=/, "\n&"); gsub(/\n /, "\n"); print }'
    fi | grep -E "^($2)="`;
  const entries = hasProc(host)
    ? environmentOf(pid)
    : lines(await ask(host, script, pid, names.join('|')));
  return Object.fromEntries(
    names.flatMap((name) => {
      const value = entries.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1);
      // A copy, since a slice would keep the whole environment in memory.
      return value ? [[name, Buffer.from(value).toString()]] : [];
    }),
  );
}

export async function directoryOf(host: Host, pid: number): Promise<string | null> {
  if (hasProc(host)) return readlink(`/proc/${pid}/cwd`).catch(() => null);
  const script = `readlink /proc/$1/cwd || ${LSOF} -d cwd | sed -n 's/^n//p'`;
  return lines(await ask(host, script, pid))[0] ?? null;
}

export async function openFilesOf(host: Host, pid: number): Promise<string[]> {
  if (!hasProc(host)) {
    const script = `if [ -d /proc/$1/fd ]; then readlink /proc/$1/fd/*; else ${LSOF} | sed -n 's/^n//p'; fi`;
    return lines(await ask(host, script, pid));
  }
  const folder = `/proc/${pid}/fd`;
  const names = await readdir(folder).catch(() => []);
  return Promise.all(names.map((name) => readlink(`${folder}/${name}`).catch(() => '')));
}

/** The ports on which a process of this machine can be reached at 127.0.0.1. */
export async function portsOf(host: Host, pid: number): Promise<number[]> {
  if (!hasProc(host)) {
    const output = await ask(host, `${LSOF} -i4TCP -sTCP:LISTEN`, pid);
    return [...output.matchAll(/^n(?:127\.0\.0\.1|\*):(\d+)$/gm)].map(([, port]) => Number(port));
  }
  const open = await openFilesOf(host, pid);
  // Panelight's own view of the network, so a port inside a container is not taken for one here.
  const table = await readFile('/proc/net/tcp', 'utf8').catch(() => '');
  return [...table.matchAll(LISTENING)]
    .filter(([, , inode]) => open.includes(`socket:[${inode}]`))
    .map(([, port = '']) => parseInt(port, 16));
}

/** To within a second. `started` is clock ticks since boot from /proc, or a date from `ps`. */
export async function startTimeOf(host: Host, { started }: ProcessNode): Promise<number> {
  if (!/^\d+$/.test(started)) return Date.parse(`${started} UTC`) || 0;
  const seconds = hasProc(host)
    ? uptime()
    : parseFloat(String(await host.files.read('/proc/uptime', 0, 64)));
  return Date.now() - seconds * 1000 + Number(started) * CLOCK_TICK_MS || 0;
}
