import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makePrivateFolder } from '../store/whole-file';

/**
 * The folder for Chromium's own files. Where it cannot make its lock there, as on a read-only disk,
 * it says that another copy is running, so it gets a temporary one.
 */
export function profileFolder(usual: string): string {
  const isInUse = fs.existsSync(join(usual, 'SingletonSocket'));
  if (isInUse || isWritable(usual)) return usual;
  const folder = fs.mkdtempSync(join(tmpdir(), 'panelight-'));
  process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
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
