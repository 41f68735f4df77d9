import { access } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** The root of the git checkout that holds a folder, or else the folder itself. */
export async function projectOf(cwd: string, home: string): Promise<string> {
  // A repository of dotfiles at home does not make every folder one project.
  for (let folder = cwd; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    if (await exists(join(folder, '.git'))) return folder;
  }
  return cwd;
}

function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  );
}
