// A real repository, with a worktree beside it, and the tools that Panelight would use on them.
import { join } from 'node:path';
import { localHost } from '../../main/hosts/local';
import { GitTools } from '../../main/repos/git-tools';
import { useActionStage } from '../actions/support';

export async function useRepository() {
  const stage = useActionStage();
  const repo = await stage.repository("it's here/shop");
  const tree = join(repo, '../task');
  await stage.sh(repo, 'git worktree add -q -b fix/task ../task');
  const host = localHost(stage.env);
  stage.onEnd(() => host.shell.close());
  return {
    ...{ stage, repo, tree, host, tools: new GitTools(host) },
    inRepo: (line: string) => stage.sh(repo, line),
    inTree: (line: string) => stage.sh(tree, line),
  };
}

/** A shell command that commits a file. */
export const commit = (name: string, text = name) =>
  `echo ${text} >${name} && git add -f ${name} && git commit -qm ${name}`;
