import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readdirSync } from 'node:fs';
import { devNull } from 'node:os';
import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

/** Terminals in the order tried, each with the arguments that go before the command. */
const KNOWN = new Map([
  ['xdg-terminal-exec', []],
  ['x-terminal-emulator', ['-e']],
  ['ghostty', ['-e']],
  ['kitty', []],
  ['wezterm', ['start', '--']],
  ['alacritty', ['-e']],
  ['ptyxis', ['--']],
  ['gnome-terminal', ['--']],
  ['kgx', ['--']],
  ['konsole', ['-e']],
  ['xfce4-terminal', ['-x']],
  ['mate-terminal', ['-x']],
  ['terminator', ['-x']],
  ['foot', []],
  ['urxvt', ['-e']],
  ['xterm', ['-e']],
]);

/** These describe how Panelight was started. tmux refuses to attach while TMUX is set. */
const NOT_INHERITED = ['TMUX', 'TMUX_PANE', 'WINDOWID', 'ELECTRON_RUN_AS_NODE'];

/** A terminal that cannot start fails at once. One that starts may keep running, or exit with 0. */
const FAILS_WITHIN_MS = 1000;

export async function openTerminal(argv: string[], env: NodeJS.ProcessEnv): Promise<void> {
  const inherited = Object.entries(env).filter(([name]) => !NOT_INHERITED.includes(name));
  const candidates = [...chosenTerminal(env.TERMINAL), ...[...KNOWN.keys()].map((name) => [name])];
  for (const [file = '', ...flags] of candidates) {
    const beforeCommand = KNOWN.get(basename(file)) ?? ['-e'];
    const args = [...flags, ...beforeCommand.filter((word) => !flags.includes(word)), ...argv];
    if (await start(file, args, Object.fromEntries(inherited))) return;
  }
  throw new Error('Found no terminal program to open. Set TERMINAL to the one that you use.');
}

/** TERMINAL holds a program, and sometimes flags after it. */
function chosenTerminal(setting = ''): string[][] {
  if (setting.trim() === '') return [];
  return [setting.includes('/') && existsSync(setting) ? [setting] : setting.trim().split(/\s+/)];
}

/** False when there is no such program. */
async function start(file: string, args: string[], env: NodeJS.ProcessEnv): Promise<boolean> {
  const child = spawnDetached(file, args, env);
  child.unref();
  try {
    await Promise.race([once(child, 'exit'), delay(FAILS_WITHIN_MS)]);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw new Error(`Could not open a terminal: ${(error as Error).message}`, { cause: error });
  }
  const failure = child.signalCode ?? (child.exitCode ? `status ${child.exitCode}` : null);
  if (failure) {
    throw new Error(
      `Could not open a terminal: ${file} ended with ${failure}. Set TERMINAL to use another.`,
    );
  }
  return true;
}

/**
 * A child of Electron inherits its open files and sockets, and a terminal would hold them after the
 * app has quit. Node cannot close them for the child, so each is replaced by /dev/null.
 */
export function spawnDetached(file: string, args: string[], env: NodeJS.ProcessEnv): ChildProcess {
  const open = new Set(readdirSync('/dev/fd').map(Number));
  const nothing = openSync(devNull, 'r+');
  const stdio = Array.from({ length: Math.max(...open) + 1 }, (_, fd) =>
    open.has(fd) ? nothing : 'ignore',
  );
  try {
    return spawn(file, args, { env, detached: true, stdio });
  } finally {
    closeSync(nothing);
  }
}
