import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { resource } from '../api/resources';
import { messageOf } from '../model/wording';
import { currentPlatform } from '../platform';
import { EXECUTABLE, obtainRuntime } from './runtime/cache';
import { condaForgeSource } from './runtime/conda-forge';
import { assertStartable } from './runtime/linux-checks';
import { obtainMacApp } from './runtime/mac-app';
import { releaseSource } from './runtime/official-release';

/** The path of an Electron executable, fetched first if this user has none. */
export function findElectron(say: (line: string) => void): Promise<string> {
  const condaForgeHasIt = currentPlatform.electron.condaForgeArchitectures.includes(process.arch);
  return obtainRuntime({
    override: process.env.ELECTRON_OVERRIDE_DIST_PATH,
    cache: envPaths('panelight', { suffix: '' }).cache,
    sources: condaForgeHasIt ? [releaseSource, condaForgeSource] : [releaseSource],
    say,
  });
}

/** Like `findElectron`, and throws with the remedy when this system could not start it. */
export async function ensureElectron(say: (line: string) => void): Promise<string> {
  const executable = await findElectron(say);
  if (currentPlatform.electron.needsSystemCheck) await assertStartable(executable);
  return executable;
}

/** The Panelight.app to start in place of this Electron. Null where none is needed, or can be had. */
export async function ownBundle(
  electron: string,
  say: (line: string) => void,
): Promise<string | null> {
  if (!currentPlatform.electron.needsOwnBundle) return null;
  if (!electron.endsWith(EXECUTABLE)) return resolve(electron, '../../..');
  return obtainMacApp({
    electron: electron.slice(0, -EXECUTABLE.length),
    packageRoot: resource('..'),
    folder: join(envPaths('panelight', { suffix: '' }).data, 'app'),
    say,
  }).catch((error: unknown) => {
    say(`${messageOf(error)}\nThe build failed, so notifications cannot be clicked in this run.`);
    return null;
  });
}

/** Chromium refuses to run sandboxed as root. Everyone else keeps the sandbox. */
export function electronFlags(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}
