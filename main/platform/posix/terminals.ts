import { readdirSync } from 'node:fs';

/** The devices of the open pseudo-terminals, which are those in `folder` whose names match. */
export function terminalsIn(folder: string, pattern: RegExp): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (pattern.test(name) ? `${folder}/${name}` : []));
  } catch {
    return [];
  }
}
