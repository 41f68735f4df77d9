// Keeps the text of a message that could not be delivered.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../model/wording';
import type { Home } from './home';
import { writeAtomically } from './atomic-write';

const EARLIER = /^unsent-\d+\.txt$/;
const MAX_EARLIER = 20;

/** Keeps a text that was not delivered, and gives the line that says where. */
export function keepUnsent({ unsent }: Home, text: string): string {
  try {
    const moved = setAside(unsent, text);
    writeAtomically(unsent, text, { mode: 0o600 });
    const earlier = moved === null ? '' : `The text that was kept before is now in ${moved}\n`;
    return `${earlier}The text is kept in ${unsent}`;
  } catch (error) {
    return `The text could not be kept: ${messageOf(error)}`;
  }
}

/** The text of an earlier failure may be the only copy of it. */
function setAside(file: string, next: string): string | null {
  const earlier = existsSync(file) ? readFileSync(file, 'utf8') : next;
  if (earlier === next) return null;
  const folder = dirname(file);
  const copy = join(folder, `unsent-${Date.now()}.txt`);
  writeAtomically(copy, earlier, { mode: 0o600 });
  const copies = readdirSync(folder).filter((name) => EARLIER.test(name));
  for (const name of copies.sort().slice(0, -MAX_EARLIER)) rmSync(join(folder, name));
  return copy;
}
