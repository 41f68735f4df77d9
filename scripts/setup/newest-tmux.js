import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Exit, runAside } from './run.js';
import { findProgram } from './system-packages.js';

/** Installs or updates conda-forge's tmux, and gives a folder that holds no other program. */
export async function newestTmux() {
  if (!findProgram('micromamba')) {
    console.error('The newest tmux comes from conda-forge. Install micromamba to get it.');
    throw new Exit(1);
  }
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  const prefix = join(cache, 'panelight/tmux-newest');
  const verb = existsSync(join(prefix, 'bin/tmux')) ? 'update' : 'create';
  const flags = ['--yes', '--quiet', '--override-channels', '--channel=conda-forge'];
  await runAside(['micromamba', verb, ...flags, '--prefix', prefix, 'tmux']);

  const folder = join(prefix, 'only-tmux');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  symlinkSync(join(prefix, 'bin/tmux'), join(folder, 'tmux'));
  return folder;
}
