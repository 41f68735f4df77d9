// `stop`, `restart` and `resume`.
import type { Relaunched } from '../model/api/operations';
import type { RelaunchPlan, ResumeOutcome } from '../model/relaunch';
import { oneLine } from '../model/text';
import { fullName } from '../model/wording';
import { connect, targetOf, withAgent } from './connect';
import { confirm, describe, type ActingOptions } from './acting';
import { agrees } from './terminal-question';

export function stop(target: string, options: ActingOptions): Promise<void> {
  return withAgent(target, options, async (call, agent) => {
    await confirm(`Stop ${describe(agent)}, which is ${agent.state}?`, options);
    await call('stop', { id: agent.id });
    console.log(`Stopped ${describe(agent)}.`);
  });
}

export function restart(target: string, options: ActingOptions): Promise<void> {
  return withAgent(target, options, async (call, agent) => {
    const pane = await relaunch(
      (agreed) => call('restart', { id: agent.id, agreed }),
      (plan) => {
        printPlan(plan, plan.hasWarnings || !options.yes);
        return confirm(`Restart ${describe(agent)}, which is ${agent.state}?`, options);
      },
    );
    const where = pane === agent.tmux?.pane ? '' : ` in pane ${pane}, as its own is at no prompt`;
    console.log(`Restarted ${describe(agent)}${where}.`);
  });
}

export function resume(target: string, options: ActingOptions): Promise<void> {
  return connect(options, async (call) => {
    const agent = await call('findAgent', { ...targetOf(target), prefersClosed: true });
    const pane = await relaunch(
      (agreed) => call('resume', { id: agent.id, agreed }),
      async (plan) => {
        printPlan(plan, plan.hasWarnings);
        if (plan.hasWarnings) await confirm(`Resume ${describe(agent)}?`, options);
      },
    );
    console.log(pane);
  });
}

/** Prints a line for each agent that has come back, and fails if any has not. */
export function resumeAll(options: ActingOptions): Promise<void> {
  return connect(options, async (call) => {
    const { agents } = await call('getBoard', undefined);
    const nameOf = (id: string): string => {
      const agent = agents.find((one) => one.id === id);
      return agent ? oneLine(`${fullName(agent)} (${agent.kind})`) : id;
    };
    const first = await call('resumeAll', { agreed: [] });
    if (first.length === 0) return console.log('No agent went down with its server.');
    const [agreed, ids, failures] = [[] as string[], [] as string[], [] as string[]];
    const report = (outcome: ResumeOutcome): void => {
      const name = nameOf(outcome.id);
      if (outcome.status === 'resumed') {
        console.log(`Resumed ${name} in ${outcome.pane}.`);
        if (!ids.includes(outcome.id)) for (const note of outcome.notes) console.error(note);
      } else {
        const why = outcome.status === 'failed' ? outcome.message : 'Confirm with --yes.';
        failures.push(`${name} was not resumed. ${why}`);
      }
    };
    for (const outcome of first) {
      if (outcome.status === 'unconfirmed') {
        printPlan(outcome.plan, true);
        if (options.yes || (await agrees(`Resume ${nameOf(outcome.id)}?`))) {
          agreed.push(outcome.plan.basis);
          ids.push(outcome.id);
          continue;
        }
      }
      report(outcome);
    }
    if (ids.length > 0) (await call('resumeAll', { agreed, ids })).forEach(report);
    if (failures.length > 0) throw new Error(failures.join('\n'));
  });
}

/** Gives the pane in which the agent has come back. `agree` throws if the person does not. */
async function relaunch(
  attempt: (agreed?: string) => Promise<RelaunchPlan | Relaunched>,
  agree: (plan: RelaunchPlan) => Promise<void>,
): Promise<string> {
  const plan = await attempt();
  if ('pane' in plan) return plan.pane;
  await agree(plan);
  const outcome = await attempt(plan.basis);
  if ('pane' in outcome) return outcome.pane;
  throw new Error('The command that would run has changed meanwhile. Nothing was done.');
}

function printPlan({ folder, command, notes }: RelaunchPlan, withCommand: boolean): void {
  if (withCommand) console.error(`In ${folder}, this runs:\n  ${command}`);
  for (const note of notes) console.error(note);
}
