// The programs that play agents in the tests. macOS kills a copy of one of its own programs, and
// hides their variables from `ps`, so neither /bin/sleep nor /bin/sh will do there.
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder } from './cache.js';
import { Exit, runAside } from './run.js';
import { findProgram } from './system-packages.js';

const isMac = process.platform === 'darwin';
const builtSleep = () => join(cacheFolder(), `sleep-${process.arch}`);

/** A `sleep` that still runs when it is copied to another name. */
export const standInSleep = () => (isMac ? builtSleep() : findProgram('sleep'));

/** A POSIX shell whose variables can be read. */
export function standInShell() {
  if (!isMac) return '/bin/sh';
  const folders = (process.env.PATH ?? '').split(delimiter).filter((path) => path !== '/bin');
  return folders.map((folder) => join(folder, 'dash')).find(existsSync);
}

export async function ensureStandIns() {
  if (!standInShell()) {
    console.error('Missing from this system: dash.\nInstall with:\n  brew install dash');
    throw new Exit(1);
  }
  if (!isMac || existsSync(builtSleep())) return;
  mkdirSync(cacheFolder(), { recursive: true });
  const scratch = `${builtSleep()}-${process.pid}`;
  await runAside(['cc', '-o', scratch, 'test/support/sleep.c']);
  renameSync(scratch, builtSleep());
}
