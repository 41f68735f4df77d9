import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shortHash } from '../monitor/short-hash';
import { makePrivateFolder } from '../store/atomic-write';

/**
 * The folder for Chromium's own files. If Chromium cannot create its lock there, as on a read-only
 * disk, it reports that another copy is running. It then gets a temporary folder instead.
 */
export function profileFolder(usual: string): string {
  // The same at each start, so that a second instance finds the first.
  const spare = join(tmpdir(), `panelight-${shortHash(usual)}`);
  if (isInUse(usual)) return usual;
  if (isInUse(spare) && isOwn(spare)) return spare;
  if (isWritable(usual)) return usual;
  const folder = isWritable(spare) && isOwn(spare) ? spare : fs.mkdtempSync(`${spare}-`);
  process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function isInUse(folder: string): boolean {
  return fs.existsSync(join(folder, 'SingletonSocket'));
}

/** Any user can create a folder of that name in the temporary folder. */
function isOwn(folder: string): boolean {
  const stats = fs.lstatSync(folder);
  return stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
}

function isWritable(folder: string): boolean {
  const probe = join(folder, `probe-${process.pid}`);
  try {
    makePrivateFolder(folder);
    fs.writeFileSync(probe, '');
    fs.rmSync(probe);
    return true;
  } catch {
    return false;
  }
}
