import type { FinishPlan, Sample } from '../model/finish';
import { confirm, describe, type ActingOptions } from './acting';
import { withAgent } from './connect';
import { fieldsAt } from './field-lines';
import { ask } from './terminal-question';

export interface FinishOptions extends ActingOptions {
  merge?: boolean;
  discard?: boolean;
}

export function finish(target: string, options: FinishOptions): Promise<void> {
  const mode = options.merge ? 'merge' : options.discard ? 'discard' : 'remove';
  return withAgent(target, options, async (call, agent) => {
    const plan = await call('planFinish', { id: agent.id, mode });
    for (const line of linesOf(plan)) console.log(line);
    if (plan.refusals.length > 0) {
      const hint =
        mode !== 'discard' && plan.uncommitted.count > 0 ? ' Commit it, or use --discard.' : '';
      throw new Error(`${plan.refusals.join('\n')}\nNothing was done.${hint}`);
    }
    if (plan.isAtWork) await confirmFirmly(`${describe(agent)} is still at work.`, options);
    else await confirm(`Finish ${describe(agent)}?`, options);
    const { done } = await call('finish', { id: agent.id, mode, agreed: plan.basis });
    console.log(done.join('\n'));
  });
}

function linesOf({
  uncommitted,
  unmerged,
  unpushed,
  ignored,
  steps,
  refusals,
}: FinishPlan): string[] {
  const field = fieldsAt(13);
  const listed = ({ count, first }: Sample): string[] =>
    count > first.length ? [...first, `and ${count - first.length} more`] : first;
  return [
    ...field('uncommitted', listed(uncommitted)),
    ...field('unmerged', listed(unmerged)),
    ...field('unpushed', listed(unpushed)),
    ...field('ignored', listed(ignored)),
    ...field('steps', refusals.length > 0 ? [] : steps),
  ];
}

async function confirmFirmly(warning: string, { yes }: ActingOptions): Promise<void> {
  const reply = yes ? 'finish' : await ask(`${warning} To end it anyway, type "finish": `);
  if (reply === null) throw new Error(`${warning} Confirm with --yes.`);
  if (reply !== 'finish') throw new Error('Nothing was done.');
}
