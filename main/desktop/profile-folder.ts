import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shortHash } from '../monitor/short-hash';
import { makePrivateFolder } from '../store/whole-file';

/**
 * The folder for Chromium's own files. Where it cannot make its lock there, as on a read-only disk,
 * it says that another copy is running, so it gets a temporary one.
 */
export function profileFolder(usual: string): string {
  // The same at each start, so that a second one finds the first.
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

/** Anyone can make a folder of that name. */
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
