// Finishing a task: ending its agent, and removing its worktree, session and branch.
import * as z from 'zod';

/**
 * - `remove` refuses if any work would be lost, and keeps a branch that is not merged.
 * - `merge` first merges the branch into the one that the main checkout is on.
 * - `discard` removes the work too.
 */
export const finishMode = z.enum(['remove', 'merge', 'discard']);
export type FinishMode = z.infer<typeof finishMode>;

/** The first few of a list, and its whole length. */
export interface Sample {
  count: number;
  first: string[];
}

/** What finishing would do, for a person to agree to. */
export interface FinishPlan {
  worktree: string;
  /** Null on a detached head. */
  branch: string | null;
  /** The branch that the main checkout is on. */
  target: string | null;
  /** Paths. */
  uncommitted: Sample;
  /** Commits whose changes the target lacks, each as a short hash and a subject. */
  unmerged: Sample;
  /** Commits of the branch that no remote has. Empty if the repository has no remote. */
  unpushed: Sample;
  /** Ignored files and folders. They go with the worktree in every mode. */
  ignored: Sample;
  /** What will happen, in order, as sentences. */
  steps: string[];
  /** The agent is working or waits for an answer, so the question must be firmer. */
  isAtWork: boolean;
  /** Why this mode cannot go ahead, as sentences. Empty if it can. */
  refusals: string[];
  /** Identifies this exact plan, so that a confirmation applies only to what was shown. */
  basis: string;
}

export interface Finished {
  /** What was done, in order, as sentences. */
  done: string[];
}
