// The tests of phone alerts run the real ntfy server, which Debian 12 does not have.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './cache.js';
import { Exit, runAside } from './run.js';
import { findProgram } from './system-packages.js';

const prefix = () => join(cacheFolder(), 'ntfy');

export const ntfyProgram = () => join(prefix(), 'bin/ntfy');

export async function ensureNtfy() {
  if (existsSync(ntfyProgram())) return;
  if (!findProgram('micromamba')) {
    console.error('The tests get the ntfy server from conda-forge. Install micromamba for that.');
    throw new Exit(1);
  }
  console.error(`Installing ntfy into ${prefix()}`);
  const flags = ['--yes', '--quiet', '--override-channels', '--channel=conda-forge'];
  await runAside(['micromamba', 'create', ...flags, '--prefix', prefix(), 'ntfy']);
}
