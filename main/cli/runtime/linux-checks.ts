import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import libraries from './linux-libraries.json';

const SETUID = 0o4000;

/** Throws with the fix if Electron could not start here. Its own error would not reach the user. */
export async function assertStartable(executable: string): Promise<void> {
  const [missing, sandboxed] = await Promise.all([
    missingLibraries(executable),
    canSandbox(executable),
  ]);
  if (missing.length > 0) {
    throw new Error(
      [
        `Electron needs libraries that are not installed: ${missing.join(', ')}.`,
        'On Debian or Ubuntu, this installs them:',
        `  sudo apt-get satisfy '${Object.values(libraries).join(', ')}'`,
      ].join('\n'),
    );
  }
  if (!sandboxed && process.getuid?.() !== 0 && !process.env.ELECTRON_DISABLE_SANDBOX) {
    const helper = `'${sandboxHelper(executable).replaceAll("'", "'\\''")}'`;
    throw new Error(
      [
        "This system restricts user namespaces, so Electron's sandbox needs its helper set up, once:",
        `  sudo chown root ${helper} && sudo chmod 4755 ${helper}`,
      ].join('\n'),
    );
  }
}

/** Chromium's sandbox needs either its setuid helper or user namespaces (Ubuntu 24.04 has neither). */
export async function canSandbox(executable: string): Promise<boolean> {
  const helper = await stat(sandboxHelper(executable)).catch(() => null);
  if (helper?.uid === 0 && helper.mode & SETUID) return true;
  const trial = await execa('unshare', ['--user', '--map-root-user', 'true'], { reject: false });
  const cannotTell = trial.code === 'ENOENT';
  return cannotTell || !trial.failed;
}

function sandboxHelper(executable: string): string {
  return join(dirname(executable), 'chrome-sandbox');
}

async function missingLibraries(executable: string): Promise<string[]> {
  const { stdout } = await execa('ldd', [executable], { reject: false, env: { LC_ALL: 'C' } });
  return [...new Set(stdout?.match(/\S+(?= => not found)/g))];
}
