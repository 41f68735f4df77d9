import type { GitTools } from './git-tools';

export async function hasRef(tools: GitTools, folder: string, ref: string): Promise<boolean> {
  return (await tools.tryGit(folder, ['show-ref', '--verify', '--quiet', ref])) !== null;
}

export async function defaultBranch(tools: GitTools, folder: string): Promise<string | null> {
  const remote = await tools.tryGit(folder, [
    'symbolic-ref',
    '--quiet',
    'refs/remotes/origin/HEAD',
  ]);
  if (remote !== null) return remote.replace('refs/remotes/origin/', '');
  for (const name of ['main', 'master']) {
    if (await hasRef(tools, folder, `refs/heads/${name}`)) return name;
  }
  return null;
}

/** The branch that is checked out in a folder. Null on a detached head. */
export async function currentBranch(tools: GitTools, folder: string): Promise<string | null> {
  const ref = await tools.tryGit(folder, ['symbolic-ref', '--quiet', 'HEAD']);
  return ref?.replace(/^refs\/heads\//, '') ?? null;
}

/** The commit that a ref or any other revision names, or null. */
export function commitOf(
  tools: GitTools,
  folder: string,
  revision: string,
): Promise<string | null> {
  if (revision.startsWith('-')) return Promise.resolve(null);
  return tools.tryGit(folder, ['rev-parse', '--quiet', '--verify', `${revision}^{commit}`]);
}
