import type { Tools } from './tools';

export async function hasRef(tools: Tools, folder: string, ref: string): Promise<boolean> {
  return (await tools.ask(folder, ['show-ref', '--verify', '--quiet', ref])) !== null;
}

export async function defaultBranch(tools: Tools, folder: string): Promise<string | null> {
  const remote = await tools.ask(folder, ['symbolic-ref', '--quiet', 'refs/remotes/origin/HEAD']);
  if (remote !== null) return remote.replace('refs/remotes/origin/', '');
  for (const name of ['main', 'master']) {
    if (await hasRef(tools, folder, `refs/heads/${name}`)) return name;
  }
  return null;
}
