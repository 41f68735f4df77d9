import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { ActivityWatcher } from '../../main/monitor/discovery/activity-watcher';
import { sweepIntervalMs } from '../../main/monitor/discovery/sweep-interval';
import { createCore } from '../../main/api/core';
import { family } from '../bench/usage';
import { standIn } from '../conversations/stand-in';
import type { Picture } from '../support/paint';
import { BLOCKED, FINISHED, recorded, WORKING, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const NO_DESKTOP = {
  terminals: async () => null,
  presence: async () => ({ idleMs: 0, locked: false }),
};

/** A monitor that sweeps only when it is told to, on a clock that can run ahead. */
async function byHand(stage: Stage) {
  const clock = { ahead: 0 };
  const { monitor, local, catchUp, updateBoard } = createCore({
    env: stage.env,
    desktop: NO_DESKTOP,
    now: () => Date.now() + clock.ahead,
  });
  stage.onEnd(() => monitor.close());
  await catchUp();
  const [server] = monitor.discovery.servers;
  return { clock, monitor, server, local, board: updateBoard };
}

describe('the time between sweeps', () => {
  const usual = { pollIntervalMs: 1000, onBattery: false, isOnShow: false };

  it.each([
    ['as set', {}, {}, 1000],
    ['slower on battery', { onBattery: true }, {}, 3000],
    ['slower while all is quiet', {}, { isQuiet: true }, 4000],
    ['as set while somebody reads the rows', { isOnShow: true }, { isQuiet: true }, 1000],
    [
      'never so slow that work is taken for sleep',
      { pollIntervalMs: 60_000 },
      { hasWork: true },
      20_000,
    ],
  ])('is %s', (_, demand, server, ms) => {
    expect(
      sweepIntervalMs({ ...usual, ...demand }, { isQuiet: false, hasWork: false, ...server }),
    ).toBe(ms);
  });
});

describe('what a sweep costs', () => {
  it('is one scan of the processes for many shells, and none once they are quiet', async () => {
    const stage = useStage();
    await stage.agent({ shows: FINISHED });
    const { clock, monitor, server, local } = await byHand(stage);
    writeFileSync(join(stage.dir, 'shells'), 'new-window -d\n'.repeat(30));
    await stage.tmux('source-file', join(stage.dir, 'shells'));
    const [scans, calls] = [vi.spyOn(local.processes, 'snapshot'), vi.spyOn(server.tmux, 'source')];
    await monitor.sweep(server);
    expect(server.listing.panes).toHaveLength(31);
    expect(scans).toHaveBeenCalledTimes(1);

    clock.ahead = 20_000;
    await until('a sweep with no scan', async () => {
      vi.clearAllMocks();
      await monitor.sweep(server);
      return scans.mock.calls.length === 0;
    });
    expect(calls).toHaveBeenCalledTimes(1);
  });

  it('is one call and no scan while a screen moves, but its agent is missed once it stops', async () => {
    const stage = useStage();
    const pane = await stage.open(['sh', '-c', `${stage.program('claude')} 86400; read line`]);
    const show = async (count: number) => {
      pane.paint({ ...WORKING, screen: WORKING.screen.replace('6s', `${count}s`) });
      await until('the screen', async () =>
        (await stage.tmux('capturep', '-p')).includes(`${count}s`),
      );
    };
    const agent = await until('the agent', () =>
      family(pane.pid).find((pid) => readFileSync(`/proc/${pid}/comm`, 'utf8') === 'claude\n'),
    );
    await show(17);
    const { clock, monitor, server, local, board } = await byHand(stage);
    const [scans, calls] = [vi.spyOn(local.processes, 'snapshot'), vi.spyOn(server.tmux, 'source')];
    await show(18);
    await monitor.sweep(server);
    expect([scans.mock.calls.length, calls.mock.calls.length]).toEqual([0, 1]);

    // The shell reports no SIGPIPE, so the screen stays as it is.
    process.kill(agent, 'SIGPIPE');
    await until('the agent to end', () => !family(pane.pid).includes(agent));
    clock.ahead = 1000;
    await monitor.sweep(server);
    expect(board().agents).toMatchObject([
      { state: 'error', reason: 'Its process died in mid-turn' },
    ]);
  });
});

it('takes no late redraw after a resize for progress', async () => {
  const stage = useStage();
  stage.configure({ stuckAfterMinutes: 1 });
  const agent = await stage.agent();
  const { clock, monitor, server, board } = await byHand(stage);
  const stateAfter = async (ms: number) => {
    clock.ahead += ms;
    await monitor.sweep(server);
    return board().agents[0].state;
  };
  await until('stuck', async () => (await stateAfter(20_000)) === 'stuck');
  await stage.tmux('resize-window', '-t', agent.pane, '-x', '100');
  await stateAfter(0);
  agent.paint({ ...WORKING, screen: `Wrapped anew${WORKING.screen}` });
  await until('the redraw', async () => (await stage.tmux('capturep', '-p')).includes('anew'));
  await stateAfter(0);
  expect(await stateAfter(3000)).toBe('stuck');
});

it('finds by fast polls alone that an agent is stuck, goes on, and asks', async () => {
  const stage = useStage();
  stage.configure({ stuckAfterMinutes: 0.1 });
  const agent = await stage.agent();
  const { clock, monitor, server, board } = await byHand(stage);
  const pollsTo = (state: string) =>
    until(state, async () => {
      clock.ahead += 500;
      await monitor.discovery.readPanes(server, new Set([agent.pane]));
      return board().agents[0].state === state;
    });
  await pollsTo('stuck');
  agent.paint({ ...WORKING, screen: `More output${WORKING.screen}` });
  await pollsTo('working');
  agent.paint(BLOCKED);
  await pollsTo('blocked');
  expect(board().agents[0].question.text).toContain('npm run migrate');
});

it('reads an agent again if its status file was slow to come', async () => {
  const stage = useStage();
  stage.configure({ pollIntervalMs: 60_000 });
  const claude = standIn(stage);
  const talk = claude.talk(stage.folder('main'), 'Go');
  const pane = await stage.open(['env', 'STATUS=busy', claude.program, '--resume', talk]);
  pane.paint(WORKING);
  const { monitor, server, local, board } = await byHand(stage);
  await until('its status', async () => {
    await monitor.sweep(server);
    return monitor.agents.running.get(board().agents[0]?.id)?.records.status?.sure;
  });
  const demand = () => ({ pollIntervalMs: 60_000, onBattery: false, isOnShow: false });
  const pollers = monitor.startPolling({
    demand,
    afterPoll: async () => undefined,
    onPush: () => undefined,
  });
  stage.onEnd(() => pollers.suspend());
  await pollers.start(server);

  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { stat } = local.files;
  vi.spyOn(local.files, 'stat').mockImplementation((path) => held.then(() => stat(path)));
  const fastPolls = vi.spyOn(monitor.discovery, 'readPanes');
  claude.reply(stage.folder('main'), talk);
  claude.rewrite(pane.pid, { status: 'idle' });
  await expect.poll(() => fastPolls.mock.calls.length).toBeGreaterThan(3);
  pane.paint(FINISHED);
  release();
  await expect.poll(() => board().agents[0].state).toBe('done');
});

it('ends a retry as done when its status says so before its screen does', async () => {
  const stage = useStage();
  const claude = standIn(stage);
  const talk = claude.talk(stage.folder('main'), 'Go');
  const pane = await stage.open(['env', 'STATUS=busy', `TALK=${talk}`, claude.program]);
  pane.paint(recorded('claude/retry-500'));
  const { clock, monitor, server, board } = await byHand(stage);
  const sweepUntil = (what: string, holds) =>
    until(what, async () => {
      await monitor.sweep(server);
      return holds(monitor.agents.running.get(board().agents[0]?.id));
    });
  await sweepUntil('its status', (row) => row?.records.isWatched && row.track.state === 'retrying');
  claude.reply(stage.folder('main'), talk);
  claude.rewrite(pane.pid, { status: 'idle' });
  await until('the push', () => monitor.agents.inPanes()[0].track.pending);
  pane.paint(FINISHED);
  await sweepUntil('the reply', ({ agent }) => agent.reading.verdict.state === 'idle');
  clock.ahead = 1000;
  await sweepUntil('its end', ({ track }) => track.state !== 'retrying');
  expect(board().agents[0].state).toBe('done');
});

describe('while all is quiet', () => {
  async function quiet(stage: Stage) {
    const { monitor, server, local } = await byHand(stage);
    const activity = new ActivityWatcher(local.platform, () => undefined);
    stage.onEnd(() => activity.stop());
    await until('quiet', async () => {
      await monitor.sweep(server);
      activity.watch(monitor.agents.inPanes(), server.listing);
      return activity.isQuiet;
    });
    return { activity, monitor, server, rows: monitor.agents.inPanes() };
  }

  it('hears a resting agent write, and is no longer quiet', async () => {
    const stage = useStage();
    const agent = await stage.agent({ shows: FINISHED });
    const { activity, rows } = await quiet(stage);
    expect(activity.hasOutput(rows[0])).toBe(false);
    agent.paint(BLOCKED);
    await expect.poll(() => activity.hasOutput(rows[0])).toBe(true);
    expect(activity.isQuiet).toBe(false);
  });

  it.each([
    ['redraws its screen', FINISHED, (): Picture => FINISHED],
    ['blinks a mark at a dialog', BLOCKED, (at: number) => ({ ...BLOCKED, title: `${at % 2}` })],
  ])('gets quiet again while an agent only %s, and not once it works', async (_, shows, frame) => {
    const stage = useStage();
    const agent = await stage.agent({ shows });
    const { activity, monitor, server, rows } = await quiet(stage);
    async function paintAndRead(picture: Picture) {
      agent.paint(picture);
      await until('its output', () => activity.hasOutput(rows[0]));
      activity.takeOutput();
      await monitor.sweep(server);
      activity.noteRead(monitor.agents.inPanes());
    }
    let count = 0;
    await until('quiet', async () => {
      await paintAndRead(frame(count++));
      activity.watch(monitor.agents.inPanes(), server.listing);
      return activity.isQuiet;
    });
    await paintAndRead(frame(count));
    expect(activity.isQuiet).toBe(true);
    await paintAndRead(WORKING);
    expect(activity.isQuiet).toBe(false);
  });

  it('sweeps ever less often, but reads an agent with a watched status every 4 s', async () => {
    const stage = useStage();
    const claude = standIn(stage);
    const talk = claude.talk(stage.folder('main'), 'Go');
    const pane = await stage.open(['env', 'STATUS=busy', `TALK=${talk}`, claude.program]);
    pane.paint(WORKING);
    const { monitor, server } = await byHand(stage);
    await until('its status', async () => {
      await monitor.sweep(server);
      return monitor.agents.inPanes()[0]?.records.isWatched;
    });
    // A read of its records that is still under way would time out on the fake clock.
    monitor.pipeline.stop();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    stage.onEnd(() => vi.useRealTimers());
    const sweeps = vi.spyOn(monitor, 'sweep').mockResolvedValue();
    const reads = vi.spyOn(monitor.discovery, 'readPanes').mockResolvedValue();
    const demand = () => ({ pollIntervalMs: 1000, onBattery: false, isOnShow: false });
    const pollers = monitor.startPolling({ demand, afterPoll: async () => undefined });
    stage.onEnd(() => pollers.suspend());
    await pollers.start(server);
    await vi.advanceTimersByTimeAsync(60_000);
    vi.clearAllMocks();
    await vi.advanceTimersByTimeAsync(60_000);
    expect([sweeps.mock.calls.length, reads.mock.calls.length]).toEqual([3, 12]);
    expect(reads).toHaveBeenLastCalledWith(server, new Set([pane.pane]));
  });

  it('is woken by any other pane', async () => {
    const stage = useStage();
    await stage.agent({ shows: FINISHED });
    const other = await stage.open(['sleep', '999']);
    const { activity } = await quiet(stage);
    other.paint(FINISHED);
    await expect.poll(() => activity.isQuiet).toBe(false);
  });

  it('is woken when a client turns to another window', async () => {
    const stage = useStage();
    await stage.open(['sleep', '999']);
    const agent = await stage.agent({ shows: BLOCKED });
    await stage.attach('main');
    const { activity } = await quiet(stage);
    await stage.tmux('select-window', '-t', agent.pane);
    await expect.poll(() => activity.isQuiet).toBe(false);
  });

  it('waits for no sweep to see a pane open or close, or a report come', async () => {
    const stage = useStage();
    stage.configure({ pollIntervalMs: 60_000 });
    const blank = { screen: 'Some text', title: '' };
    const first = await stage.agent({ shows: blank });
    const watch = await stage.watch();
    const second = await stage.open(['sleep', '999']);
    await stage.tmux('set', '-pt', second.pane, '@panelight-kind', 'claude');
    await stage.open(['sleep', '999']);
    await watch.reaches(second, 'unknown');
    await stage.cli(['report', 'blocked', first.pane], { reject: true });
    await watch.reaches(first, 'blocked');
    await stage.tmux('kill-pane', '-t', second.pane);
    await watch.reaches(second, 'closed');
  });
});

describe('limits', () => {
  it('refuses a server with too many panes, and takes it up again with fewer', async () => {
    const stage = useStage();
    await stage.agent({ shows: BLOCKED });
    // Panes with no program, which take no terminal.
    const window = `new-window -d -t big: cat\n${'split-window -d -l 1 -t big:$ ""\n'.repeat(99)}`;
    await stage.tmux('new-session', '-d', '-s', 'big', '-x', '10', '-y', '250', 'cat');
    writeFileSync(join(stage.dir, 'big'), window.repeat(20));
    await stage.tmux('source-file', join(stage.dir, 'big'));
    expect(await stage.status()).toMatchObject({
      agents: [],
      problems: [
        { message: expect.stringContaining('has 2002 panes. Panelight reads up to 2000') },
      ],
    });
    await stage.tmux('kill-window', '-t', 'big:$');
    expect(await stage.status()).toMatchObject({ agents: [{ state: 'blocked' }], problems: [] });
  });

  it('says that a pane is too wide, and reads it once it is narrower', async () => {
    const stage = useStage();
    const agent = await stage.agent({ shows: BLOCKED });
    const watch = await stage.watch();
    await stage.tmux('resize-window', '-t', agent.pane, '-x', '2001');
    await watch.reaches(agent, 'unknown');
    expect(watch.agentIn(agent).reason).toBe('Its pane is over 2000 columns wide');
    await stage.tmux('resize-window', '-t', agent.pane, '-x', '2000', '-y', '500');
    await watch.reaches(agent, 'blocked');
  });

  it.each([1000, 10_000])('reads a pane of %i rows, full or nearly empty', async (rows) => {
    const stage = useStage();
    const agent = await stage.agent({ shows: BLOCKED });
    await stage.tmux('resize-window', '-t', agent.pane, '-y', String(rows));
    const watch = await stage.watch();
    await watch.reaches(agent, 'blocked');
    agent.paint({ ...WORKING, screen: `${'  output\n'.repeat(rows - 30)}${WORKING.screen}` });
    await watch.reaches(agent, 'working');
    agent.paint({ ...BLOCKED, screen: `top${'\n'.repeat(rows - 30)}${BLOCKED.screen}` });
    await watch.reaches(agent, 'blocked');
    expect(watch.agentIn(agent).question.text).toContain('npm run migrate');
  });
});
