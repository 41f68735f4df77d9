import { acting, confirm, describe, type ActingOptions } from './acting';
import { printNotes, printPlan } from './relaunch';

export function stop(target: string, options: ActingOptions): Promise<void> {
  return acting(options, async ({ actions, find }) => {
    const agent = find(target);
    await confirm(`Stop ${describe(agent)}, which is ${agent.state}?`, options);
    await actions.stop(agent.id);
    console.log(`Stopped ${describe(agent)}.`);
  });
}

export function restart(target: string, options: ActingOptions): Promise<void> {
  return acting(options, async ({ actions, find }) => {
    const agent = find(target);
    const { plan, run } = await actions.restart(agent.id);
    if (plan.doubtful || !options.yes) printPlan(plan);
    else printNotes(plan);
    await confirm(`Restart ${describe(agent)}, which is ${agent.state}?`, options);
    const { pane } = await run();
    const where =
      pane.id === agent.tmux?.pane ? '' : ` in pane ${pane.id}, as its own is at no prompt`;
    console.log(`Restarted ${describe(agent)}${where}.`);
  });
}
