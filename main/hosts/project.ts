import { posix } from 'node:path';
import type { Host } from './host';

/** The root of the git checkout that holds a folder, or else the folder itself. */
export async function projectOf(cwd: string, host: Pick<Host, 'files' | 'home'>): Promise<string> {
  // A repository of dotfiles at home does not make every folder one project.
  for (let at = cwd; at !== host.home && at !== posix.dirname(at); at = posix.dirname(at)) {
    if (await host.files.stat(`${at}/.git`)) return at;
  }
  return cwd;
}
