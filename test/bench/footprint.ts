import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { createScene, startApp, type Scene } from '../support/app';
import { electronArgs, electronPath } from '../support/electron';
import { ROOT } from '../support/stage';
import { until } from '../support/until';
import { gather } from './crowd';
import { atMost, report } from './report';
import { family, memoryMb, percentile } from './usage';

const DROPPED_AFTER_MS = 70_000;

const EMPTY_APP = `const { app, Tray } = require('electron');
app.whenReady().then(() => (globalThis.tray = new Tray(process.argv.at(-1))));`;

/** An Electron app with only a tray icon, and `code`. */
export async function startEmptyApp({ stage, desktop }: Scene, code = '') {
  const script = join(stage.dir, 'empty.cjs');
  writeFileSync(script, EMPTY_APP + code);
  const args = [...electronArgs, '--disable-gpu', script, join(ROOT, 'dist/icons/tray/idle.png')];
  const child = spawn(electronPath, args, { env: stage.env, stdio: 'ignore' });
  await until('the empty app', desktop.trayIcon);
  return { pid: child.pid, stop: () => child.kill() && once(child, 'exit') };
}

export async function memory() {
  const scene = await createScene();
  const { stage, desktop, end } = scene;
  try {
    await gather(stage, 50);
    const empty = await startEmptyApp(scene);
    await delay(10_000);
    const floor = memoryMb(family(empty.pid));
    await empty.stop();

    const app = await startApp(stage, desktop);
    await desktop.clickTray();
    await until(
      'the popover',
      async () => (await desktop.xdotool('getactivewindow', 'getwindowname')) === 'Panelight',
    );
    await desktop.xdotool('key', 'Escape');
    await delay(DROPPED_AFTER_MS);
    // Without the Node process that only started it, which the packaged app does not have.
    const used = memoryMb(family(app.pid).slice(1));
    const figure = `${used.toFixed(0)} MB, ${(used / floor).toFixed(2)} times an empty app's ${floor.toFixed(0)}`;
    report(
      'memory a minute after the popover closed, 50 panes',
      figure,
      atMost(used / floor, 1.06, '1.06'),
    );
  } finally {
    await end();
  }
}

export async function status() {
  const { stage, desktop, end } = await createScene();
  const timed = async (run: () => Promise<unknown>) => {
    const from = performance.now();
    await run();
    return performance.now() - from;
  };
  async function measure(what: string, limit?: number) {
    const [bare, ours] = [[], []];
    for (let count = 0; count < 31; count++) {
      const options = { env: stage.env, extendEnv: false };
      bare.push(await timed(() => execa(process.execPath, ['-e', '0'], options)));
      ours.push(await timed(() => stage.cli(['status'], { reject: true })));
    }
    const [floor, time] = [percentile(bare, 0.5), percentile(ours, 0.5)];
    const figure = `${time.toFixed(0)} ms, ${(time / floor).toFixed(1)} times Node's ${floor.toFixed(0)}`;
    report(
      `status ${what}, 50 panes, median`,
      figure,
      limit ? atMost(time / floor, limit, String(limit)) : undefined,
    );
  }
  try {
    await gather(stage, 50);
    await measure('with nothing running');
    await startApp(stage, desktop);
    await delay(10_000);
    await measure('with the app running', 2.5);
  } finally {
    await end();
  }
}
