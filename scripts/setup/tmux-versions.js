import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CHANNEL, installProgram, requireMicromamba } from './conda-programs.js';

/** Each version from 3.2 up that conda-forge has, oldest first. */
export function tmuxVersions() {
  requireMicromamba();
  const found = execFileSync('micromamba', ['search', '--json', ...CHANNEL, 'tmux']);
  /** @type {{ version: string }[]} */
  const builds = JSON.parse(String(found)).result.pkgs;
  // Not by conda's own order, in which 3.2a comes before 3.2.
  const { compare } = new Intl.Collator('en', { numeric: true });
  const all = [...new Set(builds.map(({ version }) => version))];
  const versions = all.filter((version) => compare(version, '3.2') >= 0).sort(compare);
  if (versions.length === 0) throw new Error('conda-forge lists no tmux from 3.2 up.');
  return versions;
}

/**
 * Installs one version, and gives a folder that holds no other program.
 * @param {string} version
 */
export async function installTmux(version) {
  const prefix = await installProgram('tmux', version);
  const folder = join(prefix, 'only-tmux');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  symlinkSync(join(prefix, 'bin/tmux'), join(folder, 'tmux'));
  return folder;
}
