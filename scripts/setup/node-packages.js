import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runAside } from './run.js';

/**
 * Whether node_modules holds what the lock file names, by npm's own record of what it installed.
 * @param {string} root
 */
export function nodePackagesAreCurrent(root) {
  const record = join(root, 'node_modules/.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(root, 'package-lock.json'))).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

export async function ensureNodePackages() {
  if (nodePackagesAreCurrent(ROOT)) return;
  console.error('Installing npm packages…');
  // The first two flags undo what a global install from a git URL hands down to `prepare`.
  const flags =
    '--global=false --prefix . --include=dev --ignore-scripts --no-save --dry-run=false';
  await runAside(['npm', 'install', ...flags.split(' '), '--loglevel=error'], {
    shell: process.platform === 'win32',
  });
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return JSON.parse(readFileSync(lockFile, 'utf8')).packages;
}
