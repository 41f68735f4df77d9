// What is spent before any of Panelight's own code runs: by tmux for a call, and by Electron for a timer.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { listingQuery } from '../../main/tmux/listing';
import { script } from '../../main/tmux/syntax';
import { createScene } from '../support/app';
import { gather } from './crowd';
import { startEmptyApp } from './footprint';
import { report } from './report';
import { cpuMs, family } from './usage';

const CALLS = 75;
// Calls with no pause between them find warm caches, and cost less.
const GAP_MS = 200;
const APP_SECONDS = { warmUp: 30, measured: 60 };

export async function floor() {
  const scene = await createScene();
  try {
    const { streamers, server } = await gather(scene.stage, 50);
    const shell = spawn('sh', { env: scene.stage.env, stdio: ['pipe', 'ignore', 'inherit'] });
    for (const [what, commands] of [
      ['captures 10 panes', streamers.map(({ pane }) => ['capture-pane', '-p', '-t', pane])],
      ['lists 50 panes', listingQuery().commands],
    ] as const) {
      const before = cpuMs([shell.pid, server]);
      for (let call = 0; call < CALLS; call++) {
        shell.stdin.write(`tmux -u source-file - <<'END'\n${script(commands)}\nEND\n`);
        await delay(GAP_MS);
      }
      const each = (cpuMs([shell.pid, server]) - before) / CALLS;
      report(`CPU of tmux alone, for one call that ${what}`, `${each.toFixed(1)} ms`);
    }
    shell.stdin.end();
    await once(shell, 'exit');

    const app = await startEmptyApp(scene, 'setInterval(() => {}, 1000);');
    await delay(APP_SECONDS.warmUp * 1000);
    const before = cpuMs(family(app.pid));
    await delay(APP_SECONDS.measured * 1000);
    const used = (cpuMs(family(app.pid)) - before) / APP_SECONDS.measured;
    report('CPU of an empty tray app with an empty timer each second', `${used.toFixed(1)} ms/s`);
    await app.stop();
  } finally {
    await scene.end();
  }
}
