// npm run soak -- [--minutes N] [--panes N]
// The real service on real tmux, through very many changes of state, commands and messages.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createService } from '../../main/api/service';
import { HISTORY_DAYS } from '../../main/model/timeline';
import { paint } from '../support/paint';
import { asking, createStage, FINISHED, WORKING } from '../support/stage';
import { until } from '../support/until';
import { gather } from './crowd';
import { atMost, report } from './report';
import { agentsOutsideTmux, ANSWERED, heldMessages, socketCallers, type Soak } from './soak-loads';
import { family } from './usage';

const { values } = parseArgs({
  options: { minutes: { type: 'string', default: '6' }, panes: { type: 'string', default: '400' } },
});
const [MINUTES, PANES] = [Number(values.minutes), Number(values.panes)];
if (!(MINUTES >= 0 && PANES >= 2))
  throw new Error('Give a number of minutes, and two panes or more.');
const REPLACED_EACH_ROUND = Math.ceil(PANES / 50);
// The clock of the service skips ahead after each round, so that what it keeps for days expires.
const ROUND_MS = Math.ceil(HISTORY_DAYS / 3) * 24 * 3_600_000;
// By then the history is as long as it gets.
const FEWEST_ROUNDS_A_HALF = 4;
// A call to tmux may be under way at either count.
const SLACK = { 'heap, MB': 3, 'open files': 2, 'child processes': 2, 'disk, kB': 200 };

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const stage = createStage();
const { panes } = await gather(stage, PANES);
stage.configure({ findHeadless: true });
const counts = new Map<string, number>();
/** The agents that have been given a dialog, and no alert yet: by pane, or else by folder. */
const untold = new Set<string>();
let repeats = 0;
let skipped = 0;
const { service } = createService({
  env: stage.env,
  role: 'watch',
  now: () => Date.now() + skipped,
  onBoard: () => undefined,
  alerts: {
    onClick: () => undefined,
    async send({ needs, type }) {
      const blocked = needs.filter(({ episode }) => episode.state === 'blocked');
      const fresh = blocked.filter(({ agent }) => untold.delete(agent.tmux?.pane ?? agent.cwd));
      // A summary lists again those told just before it; it is their banner that it replaces.
      if (type !== 'summary' || fresh.length === 0) repeats += blocked.length - fresh.length;
      return () => undefined;
    },
  },
});
stage.onEnd(() => service.stop());

const soak: Soak = {
  stage,
  service,
  // An alert that never comes ends the run.
  async alerted(agents, cause) {
    for (const agent of agents) untold.add(agent);
    cause();
    await until('their alerts', () => !agents.some((agent) => untold.has(agent)));
  },
  count: (what, times = 1) => counts.set(what, (counts.get(what) ?? 0) + times),
};

async function moveAllTo(state: string, picture) {
  for (const { tty } of panes) paint(tty, picture);
  const isThere = (row) => row.tmux?.session === 'crowd' && row.state === state;
  await until(state, () => service.board.agents.filter(isThere).length === PANES);
}

function block(some: typeof panes, picture) {
  return soak.alerted(
    some.map(({ pane }) => pane),
    () => some.forEach(({ tty }) => paint(tty, picture)),
  );
}

async function agentsInPanes(round: number) {
  await moveAllTo('working', WORKING);
  // One alone has an alert of its own, and a crowd has summaries.
  await block(panes.slice(0, 1), asking(`round ${round}`));
  await block(panes.slice(1), asking(`round ${round}`));
  await moveAllTo('working', WORKING);
  await moveAllTo('done', FINISHED);
  for (const pane of panes.splice(0, REPLACED_EACH_ROUND)) {
    await stage.tmux('respawn-pane', '-k', '-t', pane.pane);
    panes.push({ ...pane, tty: await stage.format(pane.pane, '#{pane_tty}') });
  }
  soak.count('changes of state in panes', PANES * 4);
}

function usage() {
  collectGarbage();
  const files = readdirSync(stage.home, { recursive: true, encoding: 'utf8' });
  return {
    'heap, MB': process.memoryUsage().heapUsed / 2 ** 20,
    'open files': readdirSync('/proc/self/fd').length,
    'child processes': family(process.pid).length - 1,
    'disk, kB': files.reduce((sum, file) => sum + statSync(join(stage.home, file)).size, 0) / 1024,
  };
}

try {
  await service.start();
  const loads = [agentsInPanes, socketCallers(soak), agentsOutsideTmux(soak), heldMessages(soak)];
  let round = 0;
  const runHalf = async () => {
    const [first, endAt] = [round, performance.now() + (MINUTES * 60_000) / 2];
    while (round - first < FEWEST_ROUNDS_A_HALF || performance.now() < endAt) {
      round++;
      await Promise.all(loads.map((load) => load(round)));
      skipped += ROUND_MS;
    }
    return usage();
  };
  const [halfway, atEnd] = [await runHalf(), await runHalf()];

  report('rounds', String(round));
  for (const [what, count] of [...counts].sort()) report(what, String(count));
  if (!counts.has(ANSWERED)) throw new Error('The owner answered nothing on its socket.');
  report('blocked episodes told of twice', String(repeats), atMost(repeats, 0, '0'));
  for (const [name, value] of Object.entries(atEnd)) {
    const figure = `${halfway[name].toFixed(0)} halfway, ${value.toFixed(0)} at the end`;
    report(name, figure, atMost(value, halfway[name] + SLACK[name], 'flat'));
  }
} finally {
  await stage.end();
}
