import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { createScene, startApp } from '../support/app';
import { serveOverSsh } from '../support/sshd';
import { createStage } from '../support/stage';
import { until } from '../support/until';
import { gather, type Crowd } from './crowd';
import { atMost, report } from './report';
import { percentile } from './usage';

const DIALOGS = 40;

/** The 95th percentile of the time from drawing a dialog to its text coming out of `stream`. */
async function timeDialogs(crowds: Crowd[], stream: NodeJS.ReadableStream, gapMs: number) {
  const times: number[] = [];
  for (let count = 0; count < DIALOGS; count++) {
    const crowd = crowds[count % crowds.length];
    const one = crowd.streamers[Math.floor(count / crowds.length) % crowd.streamers.length];
    const command = `dialog-${count}-${Date.now()}`;
    // Spread evenly over the beat, so that no phase of it is favoured.
    await delay(gapMs + ((count * 97) % 250));
    let heardAt = 0;
    const listen = (text) => String(text).includes(command) && (heardAt ||= performance.now());
    stream.on('data', listen);
    const drawnAt = performance.now();
    crowd.ask(one, command);
    await until('the dialog', () => heardAt);
    stream.off('data', listen);
    times.push(heardAt - drawnAt);
    crowd.answer(one);
  }
  return percentile(times, 0.95);
}

async function toBoard(stage, crowds: Crowd[]) {
  for (const crowd of crowds) crowd.stream();
  const watch = await stage.watch();
  const working = () => watch.board().agents.filter(({ state }) => state === 'working').length;
  await until('the streamers', () => working() === crowds.length * crowds[0].streamers.length);
  const time = await timeDialogs(crowds, watch.child.stdout, 100);
  await watch.stop();
  return time;
}

function reportTime(what: string, ms: number, limit: number) {
  report(`${what}, p95`, `${ms.toFixed(0)} ms`, atMost(ms, limit, `${limit} ms`));
}

/** First to the board of `watch`, then to the app's notification. */
export async function latency(source: 'screen' | 'native status') {
  const { stage, desktop, tint, end } = await createScene();
  try {
    const crowd = await gather(stage, 50);
    const isNative = source === 'native status';
    if (isNative) crowd.keepStatus();
    const board = await toBoard(stage, [crowd]);
    reportTime(`request to board, by ${source}, 50 panes`, board, isNative ? 50 : 200);

    await startApp(stage, desktop);
    await until('the icon', async () => (await tint()) === 'yellow');
    const bus = spawn('dbus-monitor', ["member='Notify'"], { env: desktop.env });
    stage.onEnd(() => bus.kill());
    // Far enough apart that each gets a banner of its own.
    const banner = await timeDialogs([crowd], bus.stdout, 900);
    report(`request to notification, by ${source}, 50 panes, p95`, `${banner.toFixed(0)} ms`);
    reportTime(`board to notification, by ${source}`, banner - board, isNative ? 100 : 300);
  } finally {
    await end();
  }
}

export async function portableLatency() {
  const stage = createStage({ PANELIGHT_PLATFORM: 'portable' });
  try {
    const time = await toBoard(stage, [await gather(stage, 50)]);
    reportTime('request to board, portable, by screen, 50 panes', time, 300);
  } finally {
    await stage.end();
  }
}

export async function latencyAtScale() {
  const stage = createStage();
  try {
    const time = await toBoard(stage, [await gather(stage, 500)]);
    report('dialog to board, 500 panes, p95', `${time.toFixed(0)} ms`, atMost(time, 1000, '1 s'));
  } finally {
    await stage.end();
  }
}

export async function latencyOverSsh() {
  const near = createStage();
  try {
    const hosts = Array.from({ length: 10 }, (_, at) => `box${at}`);
    const crowds = [];
    for (const host of hosts) {
      const far = createStage();
      near.onEnd(() => far.end());
      await serveOverSsh(host, far, near);
      crowds.push(await gather(far, 10));
    }
    // On loopback every host has the same processes, which would show as headless agents.
    near.configure({ hosts, findHeadless: false });
    const time = await toBoard(near, crowds);
    report(
      'dialog to board, 10 SSH hosts of 10 agents, p95',
      `${time.toFixed(0)} ms`,
      atMost(time, 1000, '1 s'),
    );
  } finally {
    await near.end();
  }
}
