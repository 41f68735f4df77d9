// Decides what finishing a task would do, and whether it may. Pure.
import type { FinishMode, FinishPlan, Sample } from '../../model/finish';
import { oneLine } from '../../model/text';
import { shortHash } from '../../monitor/short-hash';
import { someOf, type Comparison } from '../../repos/merge';
import type { WorktreeState } from '../../repos/worktree-state';
import type { SessionPanes } from './panes';

export interface Findings {
  mode: FinishMode;
  worktree: string;
  state: WorktreeState;
  comparison: Comparison;
  mergeObstacles: string[];
  /** It is a bare repository's worktree of the default branch. */
  servesAsMain: boolean;
  agent: 'closed' | 'at-rest' | 'at-work' | 'out-of-reach';
  /** The names of the other agents that run in the worktree. */
  others: string[];
  panes: SessionPanes | null;
}

const SAMPLE_SIZE = 50;

export function planOf(findings: Findings): FinishPlan {
  const { mode, worktree, state, comparison, agent } = findings;
  const { target, unmerged, unpushed } = comparison;
  const lost = [...state.uncommitted, ...state.nestedWithWork.map((name) => `${name}/`)];
  return {
    ...{ worktree, branch: state.branch, target },
    uncommitted: sampleOf([...new Set(lost)]),
    unmerged: sampleOf(unmerged),
    unpushed: sampleOf(unpushed),
    // All of them, since they go without `--discard`, and a `.env` may come after many caches.
    ignored: sampleOf(state.ignored, Infinity),
    steps: stepsOf(findings).map(oneLine),
    isAtWork: agent === 'at-work',
    refusals: refusalsOf(findings).map(oneLine),
    basis: shortHash(JSON.stringify([mode, worktree, state, target, deletesBranch(findings)])),
  };
}

export function merges({ mode, comparison }: Pick<Findings, 'mode' | 'comparison'>): boolean {
  const { isInTarget, unmerged, isKeptElsewhere } = comparison;
  return mode === 'merge' && !isInTarget && (unmerged.length > 0 || !isKeptElsewhere);
}

export function deletesBranch(findings: Findings): boolean {
  const { mode, state, comparison } = findings;
  if (state.branch === null || state.branch === comparison.defaultBranch) return false;
  if (mode === 'discard' || merges(findings)) return true;
  // After a squash merge, the branch may be all that leads to the commits themselves.
  return comparison.unmerged.length === 0 && comparison.isKeptElsewhere;
}

function sampleOf(all: string[], size = SAMPLE_SIZE): Sample {
  return { count: all.length, first: all.slice(0, size).map(oneLine) };
}

function stepsOf(findings: Findings): string[] {
  const { mode, worktree, state, comparison, agent, panes } = findings;
  const { branch } = state;
  const lost = (['uncommitted', 'ignored'] as const).filter((sort) => state[sort].length > 0);
  const steps = [
    merges(findings) && `Merge ${branch ?? 'its commits'} into ${comparison.target ?? 'HEAD'}.`,
    mode === 'merge' && !merges(findings) && 'Merge nothing, as it has no unmerged commits.',
    agent !== 'closed' && 'End the agent.',
    `Remove ${worktree}${lost.length > 0 ? `, with its ${lost.join(' and ')} files` : ''}.`,
    branch !== null && branchStep(branch, findings),
    panes !== null && panes.closing.length > 0 && paneStep(panes),
  ];
  return steps.filter((step) => step !== false);
}

function branchStep(branch: string, findings: Findings): string {
  if (deletesBranch(findings)) return `Delete the branch ${branch}.`;
  const { unmerged, defaultBranch } = findings.comparison;
  if (branch === defaultBranch) return `Keep ${branch}, which is the default branch.`;
  const why = unmerged.length > 0 ? 'is not merged' : 'alone has its commits';
  return `Keep the branch ${branch}, which ${why}.`;
}

function paneStep({ session, closing, staying }: SessionPanes): string {
  if (staying === 0) return `Close the session ${session}.`;
  const panes = closing.map(({ id }) => id).join(', ');
  return `Close ${panes} of the session ${session}, and leave its other panes open.`;
}

function refusalsOf(findings: Findings): string[] {
  const { mode, state, comparison, agent, others, mergeObstacles } = findings;
  const isStranded = state.branch === null && !comparison.isKeptElsewhere && !merges(findings);
  const always = [
    findings.servesAsMain && "It is this bare repository's main checkout, which is never removed.",
    others.length > 0 && `Another agent uses this worktree: ${someOf(others)}.`,
    agent === 'out-of-reach' && 'The agent cannot be ended from here. End it first.',
    state.isLocked && 'The worktree is locked (git worktree unlock).',
  ];
  const losses = [
    state.uncommitted.length > 0 && `Not committed: ${someOf(state.uncommitted)}.`,
    state.nestedWithWork.length > 0 &&
      `A repository inside it has work that is nowhere else: ${someOf(state.nestedWithWork)}.`,
    state.inProgress !== null && `A ${state.inProgress} is in progress there.`,
    isStranded && 'It has commits that are on no branch.',
  ];
  const all = [...always, ...(mode === 'discard' ? [] : losses), ...mergeObstacles];
  return all.filter((refusal) => refusal !== false);
}
