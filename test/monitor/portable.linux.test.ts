import { spawn } from 'node:child_process';
import { expect, it, vi } from 'vitest';
import { createCore } from '../../main/api/core';
import { ProcessChanges } from '../../main/monitor/discovery/process-changes';
import { portable } from '../../main/platform/portable';
import { parsePs } from '../../main/platform/posix/ps-table';
import { asking, BLOCKED } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

const NO_DESKTOP = {
  terminals: async () => null,
  presence: async () => ({ idleMs: 0, locked: false }),
};

it('reads new output with one call and no `ps`, and scans once the agent has ended', async () => {
  const stage = useStage();
  const agent = await stage.open(['sh', '-c', `${stage.program('claude')} 86400; read line`]);
  agent.paint(BLOCKED);
  const core = createCore({ env: stage.env, desktop: NO_DESKTOP, platform: portable });
  stage.onEnd(() => core.monitor.close());
  await core.catchUp();
  const [server] = core.monitor.discovery.servers;
  const row = () => core.updateBoard().agents[0];
  const sweep = (isRoutine: boolean) => core.monitor.sweep(server, new Set(), isRoutine);
  await until('the dialog', () => sweep(false).then(() => row()?.state === 'blocked'));

  agent.paint(asking('make other'));
  await until('the screen', async () => (await stage.tmux('capturep', '-p')).includes('other'));
  await sweep(false);
  const scans = vi.spyOn(core.local.processes, 'snapshot');
  const calls = vi.spyOn(server.tmux, 'source');
  agent.paint(asking('make third'));
  await until('the screen', async () => (await stage.tmux('capturep', '-p')).includes('third'));
  await sweep(true);
  expect(row().question.text).toContain('make third');
  expect([scans.mock.calls.length, calls.mock.calls.length]).toEqual([0, 1]);

  // The shell reports no SIGPIPE, so nothing is written.
  const { pid } = core.monitor.agents.inPanes()[0].agent.process;
  process.kill(pid, 'SIGPIPE');
  await until('the agent to end', async () => (await core.local.processes.startOf(pid)) === null);
  await until('its row to follow', () => sweep(true).then(() => row().state !== 'blocked'));
  expect(scans).toHaveBeenCalled();
});

it('finds an agent that started between the two calls of `ps`', async () => {
  const stage = useStage();
  stage.configure({ findHeadless: true });
  const agent = spawn(stage.program('claude'), ['999'], { cwd: stage.dir, env: stage.env });
  stage.onEnd(() => agent.kill());
  const core = createCore({ env: stage.env, desktop: NO_DESKTOP, platform: portable });
  stage.onEnd(() => core.monitor.close());
  const started = await core.local.processes.startOf(agent.pid);
  const halfway = parsePs(
    `${agent.pid} 1 S ${started} sh`,
    `${agent.pid} ${core.local.uid} claude`,
  );
  const scans = vi.spyOn(core.local.processes, 'snapshot').mockResolvedValue(halfway);
  expect((await core.catchUp(() => Infinity)).agents).toEqual([]);
  scans.mockRestore();
  // A search also inspects the agents of the other tests. If that times out, the board says so.
  const board = await until('a search that does not fail', async () => {
    await core.monitor.discovery.findHeadlessNow('here');
    const next = core.updateBoard();
    return next.problems.every(({ code }) => code !== 'monitor-failed') && next;
  });
  expect(board.agents).toMatchObject([{ pid: agent.pid }]);
});

it('looks for agents outside tmux when a terminal opens, and now and then besides', () => {
  const stage = useStage();
  vi.useFakeTimers({ toFake: ['performance'] });
  stage.onEnd(() => vi.useRealTimers());
  const terminals = [stage.folder('one')];
  const changes = new ProcessChanges({ openTerminals: () => terminals });
  const nextThree = () => [1, 2, 3].map(() => changes.isScanDue([], []));
  expect(nextThree()).toEqual([true, true, false]);
  terminals.push(stage.folder('two'));
  expect(nextThree()).toEqual([true, true, false]);
  vi.advanceTimersByTime(16_000);
  expect(nextThree()).toEqual([true, false, false]);
});
