import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './cache.js';
import { Exit, runAside } from './run.js';
import { findProgram } from './system-packages.js';

export const CHANNEL = ['--override-channels', '--channel=conda-forge'];

export function requireMicromamba() {
  if (findProgram('micromamba')) return;
  console.error('These tests need programs from conda-forge. Install micromamba to get them.');
  throw new Exit(1);
}

/**
 * Installs one version of a program, unless it is in the cache, and gives its prefix.
 * @param {string} name
 * @param {string} version
 */
export async function installProgram(name, version) {
  const prefix = join(cacheFolder(), name, version);
  if (existsSync(join(prefix, 'bin', name))) return prefix;
  requireMicromamba();
  const flags = ['--yes', '--quiet', ...CHANNEL, '--prefix', prefix];
  await runAside(['micromamba', 'create', ...flags, `${name}==${version}`]);
  return prefix;
}
