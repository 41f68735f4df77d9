// npm run soak -- [changes]: the real service on real tmux, through very many changes of state.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createService } from '../../main/api/service';
import { paint } from '../support/paint';
import { asking, createStage, FINISHED, WORKING } from '../support/stage';
import { until } from '../support/until';
import { gather } from './crowd';
import { atMost, report } from './report';
import { family } from './usage';

const CHANGES = Number(process.argv[2] ?? 100_000);
const PANES = 400;
const REPLACED_EACH_ROUND = 8;
// The clock of the service skips ahead after each round, so that what it keeps for days expires.
const ROUND_MS = 24 * 3_600_000;
// A call to tmux may be under way at either count.
const SLACK = { 'heap, MB': 3, 'open files': 2, 'child processes': 2, 'disk, kB': 200 };

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const stage = createStage();
const { panes } = await gather(stage, PANES);
/** The panes that have been given a dialog, and no alert yet. */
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
      const fresh = blocked.filter(({ agent }) => untold.delete(agent.tmux.pane));
      // A summary lists again those told just before it; it is their banner that it replaces.
      if (type !== 'summary' || fresh.length === 0) repeats += blocked.length - fresh.length;
      return () => undefined;
    },
  },
});
stage.onEnd(() => service.stop());

async function moveAllTo(state: string, picture) {
  for (const { tty } of panes) paint(tty, picture);
  await until(
    state,
    () => service.board.agents.filter((one) => one.state === state).length === PANES,
  );
}

/** An alert that never comes ends the run. */
async function block(some: typeof panes, picture) {
  for (const { pane, tty } of some) {
    untold.add(pane);
    paint(tty, picture);
  }
  await until('their alerts', () => untold.size === 0);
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
  const rounds = Math.ceil(CHANGES / (PANES * 4));
  let halfway = usage();
  for (let round = 1; round <= rounds; round++) {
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
    skipped += ROUND_MS;
    if (round === Math.ceil(rounds / 2)) halfway = usage();
  }

  report('changes of state', String(rounds * PANES * 4));
  report('blocked episodes told of twice', String(repeats), atMost(repeats, 0, '0'));
  for (const [name, value] of Object.entries(usage())) {
    const figure = `${halfway[name].toFixed(0)} halfway, ${value.toFixed(0)} at the end`;
    report(name, figure, atMost(value, halfway[name] + SLACK[name], 'flat'));
  }
} finally {
  await stage.end();
}
