// What every fault must end in: a true board, each alert once, and no process left.
import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { BLOCKED, QUESTION, type Stage, type StandIn } from './stage';
import { until } from './until';

/** Variables that the product's processes inherit, and the stage's own do not have. */
export const markOf = (stage: Stage) => ({ UNDER_TEST: stage.dir });

/** Those that have not ended. A `line` is the command, and then the variables where they show. */
function processes() {
  const flags = ['-Aww', ...(process.platform === 'linux' ? ['e'] : ['-E'])];
  const columns = ['pid=', 'ppid=', 'stat=', 'command='].flatMap((column) => ['-o', column]);
  const table = execFileSync('ps', [...flags, ...columns], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const rows = table.matchAll(/^ *(\d+) +(\d+) +[^Z\s]\S* +(.*)$/gm);
  return [...rows].map(([, pid, parent, line]) => ({
    pid: Number(pid),
    parent: Number(parent),
    line,
  }));
}

function family(root: number, all = processes()): number[] {
  const children = all.filter(({ parent }) => parent === root);
  return [root, ...children.flatMap(({ pid }) => family(pid, all))];
}

/** The commands of those that have the mark, since an orphan has lost its parent, and of `known`. */
export function survivors(stage: Stage, known: number[] = []) {
  return processes()
    .filter(
      ({ pid, line }) => known.includes(pid) || `${line} `.includes(` UNDER_TEST=${stage.dir} `),
    )
    .map(({ line }) => line.replace(/ \w+=.*/, ''));
}

/** Chromium's helpers write over their variables, so the family is noted beforehand too. */
export async function expectNoOrphans(stage: Stage, pid: number, quit: () => Promise<unknown>) {
  const known = family(pid);
  expect(survivors(stage, known)).not.toEqual([]);
  await quit();
  await expect.poll(() => survivors(stage, known)).toEqual([]);
}

/** Two agents: one that asks, and one at work, which asks once the fault is over. */
export async function ordeal(stage: Stage, settings: object = {}) {
  stage.configure({ ...settings, alerts: { command: stage.alertCommand } });
  const [asker, worker] = [await stage.agent({ shows: BLOCKED }), await stage.agent()];
  const alerted = () =>
    stage.alerts().map(({ type, agents }) => `${type} ${agents.map(({ tmux }) => tmux.pane)}`);
  const toldOf = ({ pane }: StandIn) =>
    until(`the alert for ${pane}`, () => alerted().includes(`blocked ${pane}`));

  return {
    asker,
    worker,
    alerted,
    toldOf,
    watch: (env = {}, via: string[] = []) =>
      stage.follow(['watch', '--json', '--notify'], { ...markOf(stage), ...env }, via),
    /** `alerts` is all that should ever have been sent, if not just one for each of the two. */
    async expectRecovery(watch, { last = worker, alerts = [`blocked ${asker.pane}`] } = {}) {
      last.paint(QUESTION);
      await until('the last alert', () => alerted().length > alerts.length);
      await watch.reaches(last, 'blocked');
      await expect.poll(watch.problems).toEqual([]);
      const open = watch.board().agents.filter(({ state }) => state !== 'closed');
      const panes = (await stage.tmux('list-panes', '-aF', '#{pane_id}')).split('\n');
      expect(open.map(({ tmux, state }) => `${tmux.pane} ${state}`).sort()).toEqual(
        panes.map((pane) => `${pane} blocked`).sort(),
      );
      await expectNoOrphans(stage, watch.child.pid, async () => expect(await watch.stop()).toBe(0));
      expect(watch.stderr()).toBe('');
      expect(alerted()).toEqual([...alerts, `blocked ${last.pane}`]);
    },
  };
}
