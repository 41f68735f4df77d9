// Atomic writes: whatever happens during a write, the file has either its old or its new contents.
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFileSync as replace } from 'atomically';

const TEMP_FILE = /\.(?:json|sh|txt)\.tmp-[\da-f]+$/;
const TEMP_FILE_LIFE_MS = 60_000;

export function makePrivateFolder(path: string): void {
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Follows a symbolic link. Without `mode`, an existing file keeps its permissions. */
export function writeAtomically(
  path: string,
  text: string,
  options: { mode?: number; fsync?: boolean } = {},
): void {
  makePrivateFolder(dirname(path));
  // The text is written here, because `atomically` misses a short write on a disk that is filling
  // up.
  const tmpCreated = (tempFile: string): void => fs.writeFileSync(tempFile, text);
  replace(path, undefined, { ...options, tmpCreated, timeout: 0 });
}

export function isHardLinked(path: string): boolean {
  return (fs.statSync(path, { throwIfNoEntry: false })?.nlink ?? 0) > 1;
}

/** Writes a JSON file of the user's. A hard-linked one is written in place, to keep the link. */
export function writeUserFile(path: string, json: string): void {
  if (!isHardLinked(path)) return writeAtomically(path, json);
  const bytes = Buffer.from(json);
  const file = fs.openSync(path, 'r+');
  try {
    // Padding with spaces reserves the room and covers the old end, so the JSON is valid at each
    // step.
    const { size } = fs.fstatSync(file);
    const padded = Buffer.alloc(Math.max(size, bytes.length), ' ');
    try {
      fs.appendFileSync(path, padded.subarray(size));
    } catch (error) {
      fs.ftruncateSync(file, size);
      throw error;
    }
    bytes.copy(padded);
    fs.writeFileSync(file, padded);
    fs.ftruncateSync(file, bytes.length);
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Removes the temporary files that killed writers have left in a folder. */
export function removeStaleTempFiles(folder: string): void {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const path = join(folder, name);
    const stats = TEMP_FILE.test(name) && fs.statSync(path, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > TEMP_FILE_LIFE_MS) fs.rmSync(path, { force: true });
  }
}
