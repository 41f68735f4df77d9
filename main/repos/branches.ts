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
