import { posix } from 'node:path';
import type { Host } from './host';

/** The root of the git checkout that holds a folder, or else the folder. Null if a read hangs. */
export async function projectOf(
  cwd: string,
  host: Pick<Host, 'files' | 'home'>,
): Promise<string | null> {
  // A repository of dotfiles at home does not make every folder one project.
  for (let at = cwd; at !== host.home && at !== posix.dirname(at); at = posix.dirname(at)) {
    const found = await host.files.stat(`${at}/.git`).catch(() => undefined);
    if (found !== null) return found ? at : null;
  }
  return cwd;
}
