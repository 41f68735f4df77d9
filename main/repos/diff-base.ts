// Finds the commit from which an agent's changes are counted.
import type { Card } from '../model/agent-card';
import { commitOf, currentBranch, defaultBranch, hasRef } from './branches';
import { NO_COMMIT } from './checkout';
import type { GitTools } from './git-tools';

export type BaseClues = Pick<Card, 'repository' | 'firstHead' | 'process'>;

/**
 * The commit where the branch left the default one. On the default branch, `HEAD` as it was when
 * the agent was first seen. Null if there was no commit.
 */
export async function diffBase(
  tools: GitTools,
  root: string,
  clues: BaseClues,
): Promise<string | null> {
  const [branch, named] = await Promise.all([
    currentBranch(tools, root),
    defaultBranch(tools, root),
  ]);
  const main = named ?? (await currentBranch(tools, clues.repository ?? root));
  const fork = main === null || main === branch ? null : await forkPoint(tools, root, main);
  return fork ?? firstHead(tools, root, clues);
}

/** Either copy of the default branch may be behind the other, so git picks the nearer point. */
async function forkPoint(tools: GitTools, root: string, main: string): Promise<string | null> {
  const refs = [`refs/heads/${main}`, `refs/remotes/origin/${main}`];
  const exists = await Promise.all(refs.map((ref) => hasRef(tools, root, ref)));
  return tools.tryGit(root, ['merge-base', 'HEAD', ...refs.filter((_, at) => exists[at])]);
}

/** If no monitor was running to note the head, the reflog tells where it was as the agent started. */
async function firstHead(
  tools: GitTools,
  root: string,
  { firstHead: noted, process }: BaseClues,
): Promise<string | null> {
  if (noted === NO_COMMIT) return null;
  const startedAt = process && tools.host.processes.startTime(process.started);
  const atStart = startedAt ? `HEAD@{${Math.ceil(startedAt / 1000)} +0000}` : null;
  for (const revision of [noted, atStart, 'HEAD']) {
    const commit = revision && (await commitOf(tools, root, revision));
    if (commit) return withoutOtherBranch(tools, root, commit);
  }
  return null;
}

/**
 * After a switch of branch, the work that stayed on the other one would count as removed. A commit
 * that is on no branch was amended or reset, which is the agent's own change.
 */
async function withoutOtherBranch(tools: GitTools, root: string, commit: string): Promise<string> {
  const shared = await tools.tryGit(root, ['merge-base', commit, 'HEAD']);
  if (shared === null || shared === commit) return commit;
  const branches = await tools.tryGit(root, ['for-each-ref', '--contains', commit, 'refs/heads']);
  return branches ? shared : commit;
}
