import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { createScene, startApp, type Scene } from '../support/app';
import { isolated } from '../support/stage';
import { until } from '../support/until';
import { gather, type Crowd, type Shape } from './crowd';
import { atMost, report } from './report';
import { cpuMs, family, lastPid, memoryMb } from './usage';

export interface Setup {
  program: 'app' | 'watch';
  panes: number;
  shape: Shape;
  isPortable?: boolean;
}

export interface Options {
  /** The command of the poller to compare with. */
  baseline: string;
  /** For how long a steady load is measured. */
  seconds: number;
}

// By then the app has dropped the popover that it loaded at the start, and collected its garbage.
const WARM_UP_MS = { app: 75_000, watch: 45_000 };
const SETTLE_MS = 10_000;
// Some of the work at rest is done only once a minute.
const QUIET_FACTOR = 3;
const SHARES = { quiet: 500, streaming: 40, 'streaming with native status': 200 };
const PORTABLE = { share: 50, startsPerSecond: 1 };
const FLOODED_PERCENT = 3;

/** A second's worth of CPU in a process tree and in the tmux server, in ms, and of new processes. */
async function rate(root: number | null, crowd: Crowd, seconds: number) {
  const used = () => [cpuMs(root ? family(root) : []), cpuMs([crowd.server]), lastPid()];
  const [before, from] = [used(), performance.now()];
  await delay(seconds * 1000);
  const [own, tmux, starts] = used().map(
    (count, at) => ((count - before[at]) * 1000) / (performance.now() - from),
  );
  return { own, tmux, starts };
}

/** What the present load costs tmux with nothing reading it, and what the baseline adds. */
async function withoutPanelight({ stage }: Scene, crowd: Crowd, options: Options, seconds: number) {
  // tmux is busy with the repainted panes for a moment.
  await delay(2000);
  const alone = (await rate(null, crowd, seconds)).tmux;
  const how = { env: stage.env, detached: true, stdio: 'ignore' } as const;
  const poller = spawn('sh', ['-c', options.baseline], how);
  const { own, tmux } = await rate(poller.pid, crowd, options.seconds / 2);
  process.kill(-poller.pid);
  await once(poller, 'exit');
  return { alone, baseline: own + Math.max(0, tmux - alone) };
}

async function start({ stage, desktop, tint }: Scene, program: Setup['program']) {
  if (program === 'watch') {
    const { child, stop } = await stage.watch();
    return { pid: child.pid, stop };
  }
  const app = await startApp(stage, desktop);
  await until('the icon', async () => (await tint()) === 'green');
  return app;
}

async function inScene<Result>(setup: Setup, run: (scene: Scene, crowd: Crowd) => Promise<Result>) {
  const scene = await createScene();
  try {
    if (setup.isPortable) Object.assign(scene.stage.env, { PANELIGHT_PLATFORM: 'portable' });
    return await run(scene, await gather(scene.stage, setup.panes, setup.shape));
  } finally {
    await scene.end();
  }
}

function nameOf({ program, panes, shape, isPortable }: Setup) {
  return `${isPortable ? 'portable ' : ''}${program}, ${panes} ${shape}`;
}

/** Reports a load's cost against the baseline, and gives it in ms a second. */
function reportCpu(what: string, { own, tmux }, { alone, baseline }, share?: number) {
  const inTmux = Math.max(0, tmux - alone);
  const used = own + inTmux;
  const figure = `${used.toFixed(1)} ms/s (${inTmux.toFixed(1)} in tmux), 1/${(baseline / used).toFixed(0)} of the baseline's ${baseline.toFixed(0)}`;
  report(`CPU, ${what}`, figure, share && atMost(used, baseline / share, `1/${share}`));
  return used;
}

/** Gives each figure by its name. */
export function cpu(setup: Setup, options: Options) {
  const { seconds } = options;
  return inScene(setup, async (scene, crowd) => {
    crowd.stream();
    const streaming = await withoutPanelight(scene, crowd, options, seconds);
    crowd.rest();
    const quiet = await withoutPanelight(scene, crowd, options, 2);

    const running = await start(scene, setup.program);
    await delay(WARM_UP_MS[setup.program]);
    const ours = { quiet: await rate(running.pid, crowd, seconds * QUIET_FACTOR) };
    for (const [load, begin, factor] of [
      ['streaming', crowd.stream, 1],
      ['streaming with native status', crowd.keepStatus, QUIET_FACTOR],
    ] as const) {
      begin();
      await delay(SETTLE_MS);
      ours[load] = await rate(running.pid, crowd, seconds * factor);
    }
    // The app is started by a Node process that the packaged app does not have.
    const memory = memoryMb(family(running.pid).slice(setup.program === 'app' ? 1 : 0));
    await running.stop();
    // What streaming alone costs tmux drifts by as much as the app adds, so the lower reading counts.
    streaming.alone = Math.min(streaming.alone, (await rate(null, crowd, seconds)).tmux);

    const figures: Record<string, number> = { memory };
    for (const [load, share] of Object.entries(SHARES)) {
      const without = load === 'quiet' ? quiet : streaming;
      const target = setup.panes === 50 ? share : undefined;
      figures[`CPU, ${load}`] = reportCpu(`${nameOf(setup)}, ${load}`, ours[load], without, target);
    }
    report(`memory, ${nameOf(setup)}`, `${memory.toFixed(0)} MB`);
    return figures;
  });
}

/** An agent waits in the window that a client shows, so it matters where the person looks. */
async function waitOnShow({ stage }: Scene, crowd: Crowd) {
  await stage.tmux('resize-window', '-t', crowd.panes[0].pane, '-x', '120', '-y', '40');
  await stage.attach('crowd');
  crowd.wait();
  await until('the dialog', async () => (await stage.status()).worst === 'blocked');
}

/** With no /proc and no watch on a terminal, as on a Mac. */
export function portableCpu(program: Setup['program'], options: Options) {
  const setup: Setup = { program, panes: 50, shape: 'windows', isPortable: true };
  if (!isolated) throw new Error('Counting started processes needs a process namespace.');
  return inScene(setup, async (scene, crowd) => {
    const without = await withoutPanelight(scene, crowd, options, 2);
    const running = await start(scene, program);
    await delay(WARM_UP_MS[program]);
    const quiet = await rate(running.pid, crowd, options.seconds * 1.5);
    await waitOnShow(scene, crowd);
    await delay(SETTLE_MS);
    const waiting = await rate(running.pid, crowd, options.seconds * 1.5);
    await running.stop();
    // Drawing for the client is tmux's own work.
    const drawing = (await rate(null, crowd, options.seconds / 2)).tmux;
    for (const [load, used, alone] of [
      ['quiet', quiet, without.alone],
      ['an agent waits', waiting, drawing],
    ] as const) {
      const what = `${nameOf(setup)}, ${load}`;
      reportCpu(what, used, { ...without, alone }, PORTABLE.share);
      const target = atMost(used.starts, PORTABLE.startsPerSecond, '1');
      report(`processes started, ${what}`, `${used.starts.toFixed(2)} a second`, target);
    }
  });
}

/** One agent at rest, whose terminal another program writes to without a pause. */
export function flood(program: Setup['program'], { seconds }: Options) {
  const setup: Setup = { program, panes: 50, shape: 'windows' };
  return inScene(setup, async (scene, crowd) => {
    const running = await start(scene, program);
    await delay(WARM_UP_MS[program]);
    // Each write only resets the colours, so the agent stays idle.
    const script = String.raw`while :; do printf '\033[m'; done >"$1"`;
    const writer = spawn('sh', ['-c', script, 'sh', crowd.panes[0].tty], { stdio: 'ignore' });
    scene.stage.onEnd(() => writer.kill());
    await delay(SETTLE_MS);
    // The flood keeps tmux busy whoever reads it, so tmux is not counted.
    const percent = (await rate(running.pid, crowd, seconds)).own / 10;
    report(
      `CPU, ${nameOf(setup)}, one terminal flooded`,
      `${percent.toFixed(1)}% of a core`,
      atMost(percent, FLOODED_PERCENT, `${FLOODED_PERCENT}%`),
    );
  });
}

/** From 50 panes to 500. */
export function growth(small: Record<string, number>, large: Record<string, number>) {
  for (const name of Object.keys(small)) {
    const factor = large[name] / small[name];
    report(`growth to 500 panes: ${name}`, `${factor.toFixed(1)} times`, atMost(factor, 10, '10'));
  }
}
