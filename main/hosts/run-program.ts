// Runs one program in a process of its own on this machine.
import { parse } from 'node:path';
import { currentPlatform } from '../platform';
import { signalGroup } from '../platform/signal-group';
import type { RunOptions } from './host';
import { ShellTimeout, type ShellResult } from './shell';

const NOT_FOUND = 127;
const DRAIN_MS = 500;
// Not this process's own folder: nothing can start there once it has been removed, as by `finish`.
const ROOT = parse(process.execPath).root;

export async function runProgram(
  [program = '', ...args]: string[],
  env: NodeJS.ProcessEnv,
  { cwd = ROOT, input = '', timeoutMs }: RunOptions,
): Promise<ShellResult> {
  // Loaded on demand, since loading it takes longer than the rest of `status`.
  const { execa } = await import('execa');
  const options = { cwd, input, env, extendEnv: false, reject: false } as const;
  // With no controlling terminal, ssh and git cannot prompt for a password.
  const detached = currentPlatform.hasProcessGroups;
  const child = execa(program, args, { ...options, stripFinalNewline: false, detached });
  let isLate = false;
  const limit = setTimeout(() => {
    isLate = true;
    if (child.kill() && detached) signalGroup(Number(child.pid), 'SIGTERM');
  }, timeoutMs);
  child.once('exit', () => {
    clearTimeout(limit);
    // A job that it left running, as a git hook may, would hold the pipes open.
    const close = (): void => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy());
    setTimeout(() => setImmediate(close), DRAIN_MS).unref();
  });
  const result = await child.finally(() => clearTimeout(limit));
  if (isLate) throw new ShellTimeout(`${program} took over ${timeoutMs / 1000} s`);
  const status = result.exitCode ?? (result.code === 'ENOENT' ? NOT_FOUND : 1);
  const stderr = result.exitCode === undefined ? (result.shortMessage ?? '') : result.stderr;
  return { status, stdout: result.stdout ?? '', stderr };
}
