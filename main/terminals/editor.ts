// Opens a file in a text editor. Never through `xdg-open` or a plain `open`, which choose a program
// by the file's type and so may run it.
import { once } from 'node:events';
import { realpath, stat } from 'node:fs/promises';
import { basename, resolve, sep } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { findProgram } from '../hosts/find-program';
import type { LocalHost } from '../hosts/host';
import { oneLine } from '../model/text';
import type { PlatformName } from '../platform';
import { spawnDetached } from './linux/open-terminal';
import type { Terminals } from './types';

/** Editors that have a window of their own, in the order tried. */
const WINDOWED =
  'code codium cursor zed subl gnome-text-editor gedit kate kwrite mousepad xed pluma gvim'.split(
    ' ',
  );
const SYSTEM_EDITOR: Partial<Record<PlatformName, string>> = { darwin: '/usr/bin/open -t' };
const FAILS_WITHIN_MS = 1000;

/** The path of a plain file inside a checkout. Throws for anything else. */
export async function fileWithin(root: string, path: string): Promise<string> {
  const file = await realpath(resolve(root, path)).catch(() => null);
  if (file === null) throw new Error(`There is no file ${oneLine(path)}.`);
  if (!file.startsWith((await realpath(root)) + sep) || !(await stat(file)).isFile()) {
    throw new Error(`${oneLine(path)} is not a file of this checkout.`);
  }
  return file;
}

/** `configured` is the shell command from the settings, or empty. */
export async function openInEditor(
  file: string,
  configured: string,
  { env, platform }: LocalHost,
  terminals: Pick<Terminals, 'open'> | null,
): Promise<void> {
  const command =
    configured ||
    env.VISUAL ||
    WINDOWED.map((name) => findProgram(name, env)).find((path) => path?.includes(' ') === false) ||
    SYSTEM_EDITOR[platform.name] ||
    env.EDITOR;
  if (!command) throw new Error('Found no text editor. Name yours in the preferences.');
  const args = ['-c', `${command} "$1"`, 'sh', file];
  const program = basename(command.split(' ')[0] ?? '');
  if (!/^(?:n?vim?|nano|pico|micro|hx|helix|kak|joe|mg|ne)$/.test(program)) {
    return startWindowed(program, args, env);
  }
  if (terminals === null) throw new Error(`There is no desktop on which to open ${program}.`);
  await terminals.open(['/bin/sh', ...args]);
}

async function startWindowed(name: string, args: string[], env: NodeJS.ProcessEnv): Promise<void> {
  const child = spawnDetached('/bin/sh', args, { ...env, ELECTRON_RUN_AS_NODE: undefined });
  child.unref();
  await Promise.race([once(child, 'exit'), delay(FAILS_WITHIN_MS)]);
  if (child.exitCode) throw new Error(`${oneLine(name)} ended with status ${child.exitCode}.`);
}
