import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { createScene, startApp } from '../support/app';
import { until } from '../support/until';
import { gather, type Crowd } from './crowd';
import { atMost, report } from './report';
import { cpuMs, family, memoryMb } from './usage';

// By then the popover that was loaded at the start has been dropped, and its garbage collected.
const WARM_UP_MS = 75_000;
const SETTLE_MS = 10_000;
const TARGETS = { quiet: 100, streaming: 12, 'streaming with native status': 30 };

/** Milliseconds of CPU a second, of a process tree and of the tmux server. */
async function rate(root: number | null, crowd: Crowd, seconds: number) {
  const used = () => [cpuMs(root ? family(root) : []), cpuMs([crowd.server])];
  const [before, from] = [used(), performance.now()];
  await delay(seconds * 1000);
  const [own, tmux] = used().map(
    (ms, at) => ((ms - before[at]) * 1000) / (performance.now() - from),
  );
  return { own, tmux };
}

/** The status file that Claude Code keeps for each of its processes. */
function writeStatusFiles(stage, crowd: Crowd) {
  for (const pane of crowd.panes) {
    const pid = family(pane.pid).at(-1);
    const procStart = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ')[19];
    const status = crowd.streamers.includes(pane) ? 'busy' : 'idle';
    const now = Date.now();
    const contents = {
      pid,
      procStart,
      sessionId: `bench-${pid}`,
      cwd: stage.dir,
      kind: 'interactive',
      status,
      startedAt: now,
      updatedAt: now,
      statusUpdatedAt: now,
    };
    writeFileSync(join(stage.folder('.claude/sessions'), `${pid}.json`), JSON.stringify(contents));
  }
}

/** Gives each figure by its name. */
export async function cpu(size: number, baseline: string, seconds: number) {
  const { stage, desktop, tint, end } = await createScene();
  try {
    const crowd = await gather(stage, size);
    const [idle, plain] = [{}, {}];
    for (const mode of ['streaming', 'quiet']) {
      if (mode === 'quiet') crowd.rest();
      else crowd.stream();
      // tmux is busy with the repainted panes for a moment, which would be taken off the app's figure.
      await delay(SETTLE_MS);
      idle[mode] = (await rate(null, crowd, seconds)).tmux;
      const poller = spawn('sh', ['-c', baseline], {
        env: stage.env,
        detached: true,
        stdio: 'ignore',
      });
      plain[mode] = await rate(poller.pid, crowd, seconds / 2);
      process.kill(-poller.pid);
      await once(poller, 'exit');
    }

    const app = await startApp(stage, desktop);
    await until('the icon', async () => (await tint()) === 'green');
    await delay(WARM_UP_MS - SETTLE_MS);
    const ours = {};
    for (const mode of Object.keys(TARGETS)) {
      if (mode === 'streaming') crowd.stream();
      else if (mode !== 'quiet') writeStatusFiles(stage, crowd);
      await delay(SETTLE_MS);
      // Some of the work at rest is done only once a minute.
      ours[mode] = await rate(app.pid, crowd, mode === 'quiet' ? seconds * 2 : seconds);
    }
    const figures: Record<string, number> = { memory: memoryMb(family(app.pid).slice(1)) };
    await app.stop();
    // What streaming alone costs tmux drifts by as much as the app adds, so the lower reading counts.
    idle.streaming = Math.min(idle.streaming, (await rate(null, crowd, seconds)).tmux);

    for (const [mode, share] of Object.entries(TARGETS)) {
      const [load] = mode.split(' ');
      const total = ({ own, tmux }) => own + Math.max(0, tmux - idle[load]);
      const [used, usual] = [total(ours[mode]), total(plain[load])];
      figures[`CPU, ${mode}`] = used;
      const inTmux = (used - ours[mode].own).toFixed(1);
      const figure = `${used.toFixed(1)} ms/s (${inTmux} in tmux), 1/${(usual / used).toFixed(0)} of the baseline's ${usual.toFixed(0)}`;
      const target = size === 50 ? atMost(used, usual / share, `1/${share}`) : undefined;
      report(`CPU, ${size} panes, ${mode}`, figure, target);
    }
    report(`memory, ${size} panes`, `${figures.memory.toFixed(0)} MB`);
    return figures;
  } finally {
    await end();
  }
}

/** From 50 panes to 500. */
export function growth(small: Record<string, number>, large: Record<string, number>) {
  for (const name of Object.keys(small)) {
    const factor = large[name] / small[name];
    report(`growth to 500 panes: ${name}`, `${factor.toFixed(1)} times`, atMost(factor, 10, '10'));
  }
}
