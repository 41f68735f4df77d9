// What a task has changed, and finishing it. The agent may be running or closed.
import * as z from 'zod';
import type { Changes, FileDiff } from '../../changes';
import { finishMode, type Finished, type FinishPlan } from '../../finish';
import { agent, operation, READS } from '../operation';

const path = z.string().min(1).max(4096);
const finishing = agent.extend({ mode: finishMode });

export const TASK_OPERATIONS = {
  getChanges: operation<Changes>()(agent, READS),
  /** `path` and `from` are those of one of the files of `getChanges`. */
  getFileDiff: operation<FileDiff>()(agent.extend({ path, from: path.optional() }), READS),
  /** Opens a file of the checkout as text. Only for an agent on this machine. */
  openInEditor: operation()(agent.extend({ path }), { runsIn: 'same-desktop' }),
  /** Changes nothing. Fails if the agent has no worktree that may be removed. */
  planFinish: operation<FinishPlan>()(finishing, READS),
  /** `agreed` is the plan's `basis`. Fails, and removes nothing, if the plan has changed since. */
  finish: operation<Finished>()(finishing.extend({ agreed: z.string().max(64) })),
};
