import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { currentPlatform } from '../../platform';

/** A place to get Electron from. */
export interface RuntimeSource {
  version: string;
  origin: string;
  /** Unpacks Electron somewhere in `scratch`, and returns the folder that holds it. */
  fetch(scratch: string): Promise<string>;
}

interface RuntimeRequest {
  override: string | undefined;
  cache: string;
  /** Best first. */
  sources: RuntimeSource[];
  say: (line: string) => void;
}

export const EXECUTABLE = currentPlatform.electron.executable;

const SCRATCH_PREFIX = 'partial-';
const ABANDONED_AFTER_MS = 6 * 60 * 60 * 1000;

/** The override, else a cached runtime, else a download from the first source that works. */
export async function obtainRuntime(request: RuntimeRequest): Promise<string> {
  const { override, cache, sources, say } = request;
  if (override) return overridden(override);

  const cached = sources
    .map((source) => join(folderOf(source, cache), EXECUTABLE))
    .find(existsSync);
  if (cached) return cached;

  const failures: string[] = [];
  for (const source of sources) {
    say(`Getting Electron ${source.version} from ${source.origin} (about 100 MB, once)…`);
    try {
      return await install(source, cache);
    } catch (error) {
      failures.push(`  ${source.origin}: ${(error as Error).message}`);
    }
  }
  throw new Error(
    [
      'Could not get Electron, which the tray app runs on.',
      ...failures,
      'Check the network and try again, or unpack an Electron release (41 or later) and set',
      'ELECTRON_OVERRIDE_DIST_PATH to its folder. `panelight watch` works without it.',
    ].join('\n'),
  );
}

function overridden(folder: string): string {
  const executable = resolve(folder, EXECUTABLE);
  if (existsSync(executable)) return executable;
  throw new Error(`ELECTRON_OVERRIDE_DIST_PATH is set, but ${executable} does not exist.`);
}

function folderOf(source: RuntimeSource, cache: string): string {
  return join(cache, `electron-${source.version}-${currentPlatform.name}-${process.arch}`);
}

/** One rename publishes the runtime, so nobody ever sees half of one, and no lock is needed. */
async function install(source: RuntimeSource, cache: string): Promise<string> {
  const folder = folderOf(source, cache);
  const executable = join(folder, EXECUTABLE);
  if (existsSync(folder) && !existsSync(executable)) await remove(folder);
  await inScratchFolder(cache, async (scratch) => {
    const fetched = await source.fetch(scratch);
    if (!existsSync(join(fetched, EXECUTABLE))) throw new Error(`it holds no ${EXECUTABLE}`);
    await rename(fetched, folder);
  }).catch((error: unknown) => {
    const anotherRunFinishedFirst = existsSync(executable);
    if (!anotherRunFinishedFirst) throw error;
  });
  return executable;
}

/** The folder is inside `parent`, so that what is made in it can be renamed into place. */
export async function inScratchFolder(
  parent: string,
  work: (scratch: string) => Promise<void>,
): Promise<void> {
  await mkdir(parent, { recursive: true });
  await removeAbandoned(parent);
  const scratch = await mkdtemp(join(parent, SCRATCH_PREFIX));
  await work(scratch).finally(() => remove(scratch));
}

/** Clears what interrupted runs left, but not the folder of a run that may still be going. */
async function removeAbandoned(cache: string): Promise<void> {
  for (const name of await readdir(cache)) {
    if (!name.startsWith(SCRATCH_PREFIX)) continue;
    const info = await stat(join(cache, name)).catch(() => null);
    if (info && Date.now() - info.mtimeMs > ABANDONED_AFTER_MS) await remove(join(cache, name));
  }
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}
