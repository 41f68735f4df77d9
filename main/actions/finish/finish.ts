// Ends an agent, and removes its worktree, its panes and its merged branch.
import { isDeepStrictEqual } from 'node:util';
import type { Card } from '../../model/agent-card';
import type { Finished, FinishMode, FinishPlan } from '../../model/finish';
import { oneLine } from '../../model/text';
import { messageOf } from '../../model/wording';
import type { GitTools } from '../../repos/git-tools';
import { MainCheckout, type Comparison } from '../../repos/merge';
import { mainWorktree } from '../../repos/worktree';
import { readWorktree } from '../../repos/worktree-state';
import type { TmuxServer } from '../../tmux/server';
import { closePanes, sessionPanes, type SessionPanes } from './panes';
import { deletesBranch, merges, planOf, type Findings } from './plan';

export interface FinishingTask {
  card: Card;
  tools: GitTools;
  worktree: string;
  agent: Findings['agent'];
  /** Null if its server is gone, or it had no pane. */
  tmux: TmuxServer | null;
  /** The names of the other agents that run in the worktree now. */
  others(): string[];
  endAgent(): Promise<void>;
}

const NO_COMMITS: Comparison = {
  ...{ target: null, defaultBranch: null, unmerged: [], unpushed: [] },
  ...{ isInTarget: true, isKeptElsewhere: true },
};

export async function planFinish(task: FinishingTask, mode: FinishMode): Promise<FinishPlan> {
  return planOf((await inspect(task, mode)).findings);
}

/** `agreed` is the `basis` of the plan that the person saw. */
export async function finish(
  task: FinishingTask,
  mode: FinishMode,
  agreed: string,
): Promise<Finished> {
  const { main, findings } = await inspect(task, mode);
  const { refusals, basis } = planOf(findings);
  if (refusals.length > 0) throw new Error(`${refusals.join(' ')} Nothing was done.`);
  if (basis !== agreed) throw new Error('The worktree has changed meanwhile. Nothing was done.');
  const done: string[] = [];
  try {
    await carryOut(task, main, findings, (sentence) => done.push(oneLine(sentence)));
  } catch (cause) {
    throw new Error([...done, messageOf(cause)].join(' '), { cause });
  }
  return { done };
}

async function inspect(
  task: FinishingTask,
  mode: FinishMode,
): Promise<{ main: MainCheckout; findings: Findings }> {
  const { tools, worktree, agent } = task;
  const state = await readWorktree(tools, worktree);
  const { head, branch } = state;
  const main = new MainCheckout(tools, await mainWorktree(tools, worktree));
  const comparison = head === null ? NO_COMMITS : await main.compare(head, branch);
  const mergeObstacles = head && merges({ mode, comparison }) ? await main.obstaclesTo(head) : [];
  const isTrunk = branch !== null && [comparison.target, comparison.defaultBranch].includes(branch);
  const servesAsMain = isTrunk && (await main.isBare());
  const [others, panes] = [task.others(), await panesOf(task)];
  const found = { state, comparison, mergeObstacles, servesAsMain, others, panes };
  return { main, findings: { mode, worktree, agent, ...found } };
}

async function panesOf({
  tmux,
  card,
  worktree,
  agent,
}: FinishingTask): Promise<SessionPanes | null> {
  return tmux && sessionPanes(tmux, card, worktree, agent !== 'closed');
}

/** The merge comes first, so that one which fails leaves the agent running. */
async function carryOut(
  task: FinishingTask,
  main: MainCheckout,
  findings: Findings,
  note: (sentence: string) => void,
): Promise<void> {
  const { tools, tmux, worktree } = task;
  const { mode, state, comparison } = findings;
  const { branch, head } = state;
  if (head !== null && merges(findings)) {
    await main.merge(head, branch ? `Merge branch '${branch}'` : `Merge commit '${head}'`);
    note(`Merged ${branch ?? head} into ${comparison.target}.`);
  }
  if (task.agent !== 'closed') {
    await task.endAgent();
    note('Ended the agent.');
  }
  // Read now, since a shell's folder cannot be told once it has been removed.
  const panes = await panesOf(task);
  const now = await readWorktree(tools, worktree);
  if (task.others().length > 0 || (mode !== 'discard' && !isDeepStrictEqual(now, state))) {
    throw new Error(`${oneLine(worktree)} has changed meanwhile, and was kept.`);
  }
  await main.removeWorktree(worktree, mode === 'discard' || state.hasNested);
  note(`Removed ${worktree}.`);
  if (branch !== null) {
    const isDeleted = deletesBranch(findings) && (await main.deleteBranch(branch, now.head));
    const was = now.head ? `, which was at ${now.head.slice(0, 7)}` : '';
    note(isDeleted ? `Deleted the branch ${branch}${was}.` : `Kept the branch ${branch}.`);
  }
  if (tmux && panes) await closePanes(tmux, panes.closing);
  if (panes?.staying) note(`Left the other panes of the session ${panes.session} open.`);
  else if (findings.panes?.closing.length) note(`Closed the session ${findings.panes.session}.`);
}
