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

/** Removes what writers that were killed have left in a folder. */
export function removeDrafts(folder: string): void {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const path = join(folder, name);
    const stats = DRAFT.test(name) && fs.statSync(path, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > DRAFT_LIFE_MS) fs.rmSync(path, { force: true });
  }
}
