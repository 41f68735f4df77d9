import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { ActivityWatcher } from '../../main/monitor/discovery/activity-watcher';
import { PollScheduler } from '../../main/monitor/discovery/poll-scheduler';
import { slowBeatMs } from '../../main/monitor/discovery/sweep-interval';
import { Station } from '../../main/api/station';
import { family } from '../bench/usage';
import { standIn } from '../conversations/stand-in';
import { BLOCKED, FINISHED, WORKING, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const NO_DESK = {
  terminals: async () => null,
  presence: async () => ({ idleMs: 0, locked: false }),
};

/** A monitor that sweeps only when it is told to, on a clock that can run ahead. */
async function byHand(stage: Stage) {
  const clock = { ahead: 0 };
  const station = new Station({
    env: stage.env,
    desk: NO_DESK,
    now: () => Date.now() + clock.ahead,
  });
  stage.onEnd(() => station.close());
  await station.catchUp();
  const { monitor, local } = station;
  const [feed] = monitor.feeds;
  return { clock, monitor, feed, local, board: () => station.board() };
}

describe('the slow beat', () => {
  const usual = { pollIntervalMs: 1000, onBattery: false, isOnShow: false };

  it.each([
    ['as set', {}, {}, 1000],
    ['slower on battery', { onBattery: true }, {}, 3000],
    ['slower while all is calm', {}, { isCalm: true }, 4000],
    ['as set while somebody reads the rows', { isOnShow: true }, { isCalm: true }, 1000],
    [
      'never so slow that work is taken for sleep',
      { pollIntervalMs: 60_000 },
      { hasWork: true },
      20_000,
    ],
  ])('is %s', (_, demand, server, ms) => {
    expect(slowBeatMs({ ...usual, ...demand }, { isCalm: false, hasWork: false, ...server })).toBe(
      ms,
    );
  });
});

describe('what a sweep costs', () => {
  it('is one scan of the processes for many shells, and none once they are quiet', async () => {
    const stage = useStage();
    await stage.agent({ shows: FINISHED });
    const { clock, monitor, feed, local } = await byHand(stage);
    writeFileSync(join(stage.dir, 'shells'), 'new-window -d\n'.repeat(30));
    await stage.tmux('source-file', join(stage.dir, 'shells'));
    const [scans, calls] = [vi.spyOn(local.processes, 'snapshot'), vi.spyOn(feed.tmux, 'source')];
    await monitor.sweep(feed);
    expect(feed.listing.panes).toHaveLength(31);
    expect(scans).toHaveBeenCalledTimes(1);

    clock.ahead = 20_000;
    await until('a sweep with no scan', async () => {
      vi.clearAllMocks();
      await monitor.sweep(feed);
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
    const { clock, monitor, feed, local, board } = await byHand(stage);
    const [scans, calls] = [vi.spyOn(local.processes, 'snapshot'), vi.spyOn(feed.tmux, 'source')];
    await show(18);
    await monitor.sweep(feed);
    expect([scans.mock.calls.length, calls.mock.calls.length]).toEqual([0, 1]);

    // The shell reports no SIGPIPE, so the screen stays as it is.
    process.kill(agent, 'SIGPIPE');
    await until('the agent to end', () => !family(pane.pid).includes(agent));
    clock.ahead = 1000;
    await monitor.sweep(feed);
    expect(board().agents).toMatchObject([
      { state: 'error', reason: 'Its process died in mid-turn' },
    ]);
  });
});

it('takes no late redraw after a resize for progress', async () => {
  const stage = useStage();
  stage.configure({ stuckAfterMinutes: 1 });
  const agent = await stage.agent();
  const { clock, monitor, feed, board } = await byHand(stage);
  const stateAfter = async (ms: number) => {
    clock.ahead += ms;
    await monitor.sweep(feed);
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

it('reads an agent again if its status file was slow to come', async () => {
  const stage = useStage();
  stage.configure({ pollIntervalMs: 60_000 });
  const claude = standIn(stage);
  const talk = claude.talk(stage.folder('main'), 'Go');
  const pane = await stage.open(['env', 'STATUS=busy', claude.program, '--resume', talk]);
  pane.paint(WORKING);
  const { monitor, feed, local, board } = await byHand(stage);
  await until('its status', async () => {
    await monitor.sweep(feed);
    return monitor.witnesses.of(board().agents[0]?.id)?.follower.finding.status?.sure;
  });
  const demand = () => ({ pollIntervalMs: 60_000, onBattery: false, isOnShow: false });
  const pacer = new PollScheduler(monitor, feed, { demand, afterBeat: async () => undefined });
  stage.onEnd(() => pacer.stop());
  await pacer.start();

  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { stat } = local.files;
  vi.spyOn(local.files, 'stat').mockImplementation((path) => held.then(() => stat(path)));
  const glances = vi.spyOn(monitor, 'glance');
  claude.rewrite(pane.pid, { status: 'idle' });
  await expect.poll(() => glances.mock.calls.length).toBeGreaterThan(3);
  pane.paint(FINISHED);
  release();
  await expect.poll(() => board().agents[0].state).toBe('done');
});

describe('while all is calm', () => {
  async function calm(stage: Stage) {
    const { monitor, feed } = await byHand(stage);
    const heralds = new ActivityWatcher(
      () => undefined,
      () => undefined,
    );
    stage.onEnd(() => heralds.stop());
    await until('calm', async () => {
      await monitor.sweep(feed);
      heralds.follow(monitor.liveRows(), feed.listing);
      return heralds.isCalm;
    });
    return { heralds, rows: monitor.liveRows() };
  }

  it('hears a resting agent write, and is stirred by it', async () => {
    const stage = useStage();
    const agent = await stage.agent({ shows: FINISHED });
    const { heralds, rows } = await calm(stage);
    expect(heralds.hasNewsOf(rows[0])).toBe(false);
    agent.paint(BLOCKED);
    await expect.poll(() => heralds.hasNewsOf(rows[0])).toBe(true);
    expect(heralds.isCalm).toBe(false);
  });

  it('is stirred by any other pane', async () => {
    const stage = useStage();
    await stage.agent({ shows: FINISHED });
    const other = await stage.open(['sleep', '999']);
    const { heralds } = await calm(stage);
    other.paint(FINISHED);
    await expect.poll(() => heralds.isCalm).toBe(false);
  });

  it('is stirred when a client turns to another window', async () => {
    const stage = useStage();
    await stage.open(['sleep', '999']);
    const agent = await stage.agent({ shows: BLOCKED });
    await stage.attach('main');
    const { heralds } = await calm(stage);
    await stage.tmux('select-window', '-t', agent.pane);
    await expect.poll(() => heralds.isCalm).toBe(false);
  });

  it('waits for no beat to see a pane open or close, or a report come', async () => {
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
