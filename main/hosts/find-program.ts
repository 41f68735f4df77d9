import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type { ProcessNode } from '../model/process';

/** Where package managers put programs. An app started from the desktop has none on its PATH. */
export function usualFolders(env: NodeJS.ProcessEnv, home: string): string[] {
  return [
    '/opt/homebrew/bin',
    '/usr/local/bin',
    '/opt/local/bin',
    '/home/linuxbrew/.linuxbrew/bin',
    join(home, '.local/bin'),
    join(home, '.nix-profile/bin'),
    join(home, '.local/state/nix/profile/bin'),
    `/etc/profiles/per-user/${env.USER ?? ''}/bin`,
    '/run/current-system/sw/bin',
    '/nix/var/nix/profiles/default/bin',
    '/usr/bin',
  ];
}

/** The file that a name or a path, such as `~/bin/tmux`, would run. */
export function findProgram(program: string, env: NodeJS.ProcessEnv): string | null {
  const home = env.HOME ?? homedir();
  const candidates = program.includes('/')
    ? [program.startsWith('~/') ? join(home, program.slice(2)) : resolve(program)]
    : [...(env.PATH ?? '').split(delimiter).filter(Boolean), ...usualFolders(env, home)].map(
        (folder) => resolve(folder, program),
      );
  return candidates.find(isExecutable) ?? null;
}

/** The program that a process of this machine runs. An update may have removed its own file. */
export function programOf(
  { executable }: Pick<ProcessNode, 'executable'>,
  name: string,
  env: NodeJS.ProcessEnv,
): string {
  return executable && isExecutable(executable) ? executable : (findProgram(name, env) ?? name);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
