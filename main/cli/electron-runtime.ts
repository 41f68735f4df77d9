import envPaths from 'env-paths';
import { currentPlatform } from '../platform';
import { obtainRuntime } from './runtime/cache';
import { condaForgeSource } from './runtime/conda-forge';
import { assertStartable } from './runtime/linux-checks';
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

/** Chromium refuses to run sandboxed as root. Everyone else keeps the sandbox. */
export function electronFlags(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}
