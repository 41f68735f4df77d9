// The tests start an sshd of their own. Installing Debian's package would also start one for the
// whole machine, now and at every boot, so the package is only unpacked.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './cache.js';
import { Exit, runAside } from './run.js';
import { findProgram, updatePackageLists } from './system-packages.js';

/** The second lets sshd see the account that installing the first would have added. */
const PACKAGES = ['openssh-server', 'libnss-wrapper'];

/** The folder into which the packages are unpacked. */
export const unpackedSshd = () => join(cacheFolder(), 'sshd');

/** The system's sshd if it has one, else the unpacked one. */
export function findSshd() {
  return findProgram('sshd') ?? [join(unpackedSshd(), 'usr/sbin/sshd')].find(existsSync);
}

export async function ensureSshd() {
  if (findSshd()) return;
  if (!findProgram('apt-get')) {
    console.error("Missing from this system: sshd. Install OpenSSH's server; it need not run.");
    throw new Exit(1);
  }
  console.error(`Unpacking sshd into ${unpackedSshd()}`);
  mkdirSync(cacheFolder(), { recursive: true });
  const scratch = mkdtempSync(`${unpackedSshd()}-`);
  try {
    await download(scratch).catch(async () => {
      await updatePackageLists();
      await download(scratch);
    });
    for (const archive of readdirSync(scratch)) {
      await runAside(['dpkg-deb', '--extract', archive, 'files'], { cwd: scratch });
    }
    const anotherRunFinishedFirst = findSshd() !== undefined;
    if (!anotherRunFinishedFirst) renameSync(join(scratch, 'files'), unpackedSshd());
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** @param {string} cwd */
function download(cwd) {
  const names = new Set([...PACKAGES, ...missingLibraries()]);
  return runAside(['apt-get', '-qq', 'download', ...names], { cwd });
}

function missingLibraries() {
  const args = ['install', '--simulate', '--no-install-recommends', ...PACKAGES];
  const plan = spawnSync('apt-get', args, { encoding: 'utf8' }).stdout;
  // A line for an upgrade gives the installed version in square brackets.
  return plan.match(/(?<=^Inst )lib\S+(?= \()/gm) ?? [];
}
