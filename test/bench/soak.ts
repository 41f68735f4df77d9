// npm run soak -- [changes]: the real service on real tmux, through very many changes of state.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { plainDesk } from '../../main/service/desk';
import { Service } from '../../main/service/service';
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

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const stage = createStage();
const { panes } = await gather(stage, PANES);
const alerted = new Map<string, number>();
let skipped = 0;
const service = new Service({
  env: stage.env,
  role: 'watch',
  desk: plainDesk(stage.env),
  now: () => Date.now() + skipped,
  onBoard: () => undefined,
  alerts: {
    onClick: () => undefined,
    async send({ needs, type }) {
      // A summary lists again those told just before it; it is their banner that it replaces.
      for (const { agent } of needs.filter((need) => need.agent.state === 'blocked')) {
        const count = alerted.get(agent.id) ?? 0;
        alerted.set(agent.id, type === 'summary' ? Math.max(count, 1) : count + 1);
      }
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
  let [wrongAlerts, halfway] = [0, usage()];
  for (let round = 1; round <= rounds; round++) {
    await moveAllTo('working', WORKING);
    await moveAllTo('blocked', asking(`round ${round}`));
    await until('the alerts', () => alerted.size >= PANES);
    await moveAllTo('working', WORKING);
    wrongAlerts += [...alerted.values()].filter((count) => count !== 1).length;
    alerted.clear();
    await moveAllTo('done', FINISHED);

    for (const pane of panes.splice(0, REPLACED_EACH_ROUND)) {
      await stage.tmux('respawn-pane', '-k', '-t', pane.pane);
      panes.push({ ...pane, tty: await stage.format(pane.pane, '#{pane_tty}') });
    }
    skipped += ROUND_MS;
    if (round === Math.ceil(rounds / 2)) halfway = usage();
  }

  report('changes of state', String(rounds * PANES * 4));
  report(
    'blocked episodes without exactly one first alert',
    String(wrongAlerts),
    atMost(wrongAlerts, 0, '0'),
  );
  for (const [name, value] of Object.entries(usage())) {
    const figure = `${halfway[name].toFixed(0)} halfway, ${value.toFixed(0)} at the end`;
    report(name, figure, atMost(value, halfway[name] * 1.15 + 3, 'flat'));
  }
} finally {
  await stage.end();
}
