// Writes that leave the old file or the new one, whatever happens meanwhile.
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFileSync as replace } from 'atomically';

const DRAFT = /\.(?:json|sh|txt)\.tmp-[\da-f]+$/;
const DRAFT_LIFE_MS = 60_000;

export function makePrivateFolder(path: string): void {
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Writes through a link. With no `mode`, a file that is there keeps its own. */
export function writeWhole(
  path: string,
  text: string,
  options: { mode?: number; fsync?: boolean } = {},
): void {
  makePrivateFolder(dirname(path));
  // Given the text, `atomically` would take a write that a filling disk cut short for a whole one.
  const tmpCreated = (draft: string): void => fs.writeFileSync(draft, text);
  replace(path, undefined, { ...options, tmpCreated, timeout: 0 });
}

export function isHardLinked(path: string): boolean {
  return (fs.statSync(path, { throwIfNoEntry: false })?.nlink ?? 0) > 1;
}

/** For a JSON file that the person may have linked. A new file would leave a hard link behind. */
export function writeUserFile(path: string, json: string): void {
  if (!isHardLinked(path)) return writeWhole(path, json);
  const bytes = Buffer.from(json);
  const file = fs.openSync(path, 'r+');
  try {
    // Spaces take the room first and cover the old end, so the file is valid JSON at each step.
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

/** Removes what writers that were killed have left in a folder. */
export function removeDrafts(folder: string): void {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const path = join(folder, name);
    const stats = DRAFT.test(name) && fs.statSync(path, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > DRAFT_LIFE_MS) fs.rmSync(path, { force: true });
  }
}
