import { existsSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BLOCKED, FINISHED, recorded, WORKING, type Stage } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const DIED = { state: 'error', reason: 'Its process died in mid-turn', pid: null };
const GOODBYE = { title: '', screen: 'Resume this session with:\nclaude --resume 1\n\n' };

/** A shell, and the way to start an agent in it. The agent exits with 0 on Enter or SIGUSR1. */
async function shellIn(stage: Stage, argv = ['bash', '--norc', '-i']) {
  const program = join(stage.folder('bin'), 'claude');
  const script = `#!/bin/sh\ntrap 'exit 0' USR1\nread -r _`;
  if (!existsSync(program)) writeFileSync(program, script, { mode: 0o755 });
  const shell = await stage.open(argv);
  const type = (...keys: string[]) => stage.tmux('send-keys', '-t', shell.pane, ...keys);
  async function start(watch, picture = WORKING, state = 'working', flags = '') {
    const find = () => watch.board().agents.find((one) => one.pid && one.tmux.pane === shell.pane);
    await type(`${program} ${flags}`, 'Enter');
    const { id, pid } = await until('the agent', find);
    shell.paint(picture);
    await until(`it to be ${state}`, () => find().state === state);
    const row = (board = watch.board()) => board.agents.find((one) => one.id === id);
    const ended = () => until('its end', () => row().closedAt && row());
    return { id, pid, row, ended };
  }
  return { ...shell, type, start };
}

describe('an agent whose process dies while its pane lives on', () => {
  it('is an error until seen, with an alert, if it was in a turn', async () => {
    const stage = useStage();
    stage.configure({ alerts: { command: stage.alertCommand } });
    const [one, two] = [await shellIn(stage), await shellIn(stage)];
    const watch = await stage.watch('--notify');
    const worker = await one.start(watch);
    process.kill(worker.pid, 'SIGKILL');
    expect(await worker.ended()).toMatchObject(DIED);
    expect(watch.board()).toMatchObject({ worst: 'error', queue: [worker.id] });
    expect(watch.boards.map(worker.row).map((row) => row?.state)).not.toContain('closed');
    await expect.poll(stage.alerts).toMatchObject([{ type: 'error' }]);
    await stage.cli(['dismiss', worker.id]);
    await expect.poll(worker.row).toMatchObject({ state: 'closed' });

    // No signal, and so no word from the shell.
    const asker = await two.start(watch, BLOCKED, 'blocked');
    process.kill(asker.pid, 'SIGUSR1');
    expect(await asker.ended()).toMatchObject(DIED);
  });

  it('is silent when the person ended it, or it had no turn to finish', async () => {
    const stage = useStage();
    const shells = [];
    for (let count = 0; count < 6; count++) shells.push(await shellIn(stage));
    const watch = await stage.watch();
    const [quitter, sleeper, once, closed, resting, starting] = await Promise.all([
      shells[0].start(watch),
      shells[1].start(watch),
      shells[2].start(watch, GOODBYE, 'working', '-p go'),
      shells[3].start(watch),
      shells[4].start(watch),
      shells[5].start(watch, recorded('claude/startup-trust'), 'blocked'),
    ]);
    shells[0].paint(GOODBYE);
    await shells[0].type('Enter');
    await shells[1].type('C-z');
    process.kill(once.pid, 'SIGUSR1');
    await stage.tmux('kill-pane', '-t', shells[3].pane);
    shells[4].paint(FINISHED);
    process.kill(resting.pid, 'SIGTERM');
    process.kill(starting.pid, 'SIGUSR1');
    const all = await Promise.all(
      [quitter, sleeper, once, closed, resting, starting].map((one) => one.ended()),
    );
    expect(all.map(({ state }) => state)).toEqual(Array(6).fill('closed'));
  });

  it('is silent after `stop`, which does not hide the death of the next one there', async () => {
    const stage = useStage();
    const shell = await shellIn(stage);
    const watch = await stage.watch();
    const first = await shell.start(watch);
    expect(await stage.cli(['stop', first.id, '--yes'])).toMatchObject({ exitCode: 0 });
    expect(await first.ended()).toMatchObject({ state: 'closed' });
    await shell.type('clear', 'Enter');
    const second = await shell.start(watch);
    process.kill(second.pid, 'SIGKILL');
    expect(await second.ended()).toMatchObject(DIED);
  });

  it('is an error if it exits in order although no key was pressed', async () => {
    const stage = useStage();
    const shells = [await shellIn(stage), await shellIn(stage)];
    const watch = await stage.watch();
    const [signalled, quit] = await Promise.all(shells.map((shell) => shell.start(watch)));
    const aMinuteAgo = Date.now() / 1000 - 60;
    for (const shell of shells) {
      utimesSync(await stage.format(shell.pane, '#{pane_tty}'), aMinuteAgo, aMinuteAgo);
      shell.paint(GOODBYE);
    }
    process.kill(signalled.pid, 'SIGUSR1');
    await shells[1].type('Enter');
    expect(await signalled.ended()).toMatchObject(DIED);
    expect(await quit.ended()).toMatchObject({ state: 'closed' });
  });

  it('is told from one that was quit, when both ended while nothing watched', async () => {
    const stage = useStage();
    const [one, two] = [await shellIn(stage), await shellIn(stage)];
    const first = await stage.watch();
    const [killed, quit] = await Promise.all([one.start(first), two.start(first)]);
    await first.stop();
    process.kill(killed.pid, 'SIGKILL');
    two.paint(GOODBYE);
    process.kill(quit.pid, 'SIGUSR1');
    const states = (board) => [killed.row(board).state, quit.row(board).state];
    await expect.poll(async () => states(await stage.status())).toEqual(['error', 'closed']);
    await stage.cli(['dismiss', killed.id]);
    expect(states(await stage.status())).toEqual(['closed', 'closed']);
    await stage.cli(['dismiss', killed.id, '--undo']);
    const second = await stage.watch();
    await expect.poll(() => states(second.board())).toEqual(['error', 'closed']);
  });

  it('is an error in a pane that tmux keeps, also where its wrapper exits with 0', async () => {
    const stage = useStage();
    const wrapper = ['sh', '-c', 'exec 2>/dev/null; read -r agent; $agent; exit 0'];
    const [one, two] = [await shellIn(stage, wrapper), await shellIn(stage, wrapper)];
    await stage.tmux('set', '-g', 'remain-on-exit', 'on');
    const watch = await stage.watch();
    const [killed, quit] = await Promise.all([one.start(watch), two.start(watch)]);
    process.kill(killed.pid, 'SIGKILL');
    two.paint(GOODBYE);
    await two.type('Enter');
    expect(await killed.ended()).toMatchObject(DIED);
    expect(await quit.ended()).toMatchObject({ state: 'closed' });
  });

  it('is noticed under a wrapper that prints nothing', async () => {
    const stage = useStage();
    const wrapper = ['sh', '-c', 'exec 2>/dev/null; read -r agent; $agent; read -r _'];
    const shell = await shellIn(stage, wrapper);
    const watch = await stage.watch();
    const agent = await shell.start(watch, BLOCKED, 'blocked');
    const quietFrom = Number(await stage.format(shell.pane, '#{window_activity}')) + 3;
    await until('its output to be old', () => Date.now() / 1000 > quietFrom);
    process.kill(agent.pid, 'SIGKILL');
    expect(await agent.ended()).toMatchObject(DIED);
  });
});
