import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { createCore } from '../../main/api/core';
import { trayIconSpec } from '../../main/model/tray-icon';
import { createService } from '../../main/api/service';
import { BLOCKED, FAILED } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

it('shows nothing as known while a sweep is stalled, and recovers', async () => {
  const stage = useStage();
  await stage.agent({ shows: FAILED });
  const present = { idleMs: 0, locked: false };
  let answer = Promise.resolve(present);
  let board;
  const { service } = createService({
    env: stage.env,
    role: 'app',
    desktop: { terminals: async () => null, presence: () => answer },
    onBoard: (next) => (board = next),
  });
  stage.onEnd(() => service.stop());
  await service.start();

  let release;
  answer = new Promise((resolve) => (release = resolve));
  await expect
    .poll(() => board)
    .toMatchObject({ worst: 'unknown', problems: [{ code: 'monitor-failed' }] });
  expect(trayIconSpec(board)).toMatchObject({ state: 'unknown', warning: true });
  release(present);
  await expect.poll(() => board).toMatchObject({ worst: 'error', problems: [] });
});

it('holds an alert until the desktop has said who is looking at the pane', async () => {
  const stage = useStage();
  const agent = await stage.agent();
  await stage.attach('main');
  let release;
  const answer = new Promise((resolve) => (release = resolve));
  const presence = vi.fn(() => answer);
  const clock = { ahead: 0 };
  const { monitor, catchUp, updateBoard } = createCore({
    env: stage.env,
    desktop: { terminals: async () => null, presence },
    now: () => Date.now() + clock.ahead,
  });
  stage.onEnd(() => monitor.close());
  await catchUp();
  const [server] = monitor.discovery.servers;
  agent.paint(BLOCKED);
  await until('the dialog', async () => {
    await monitor.discovery.readPanes(server, new Set([agent.pane]));
    return updateBoard().worst === 'blocked';
  });

  clock.ahead = 1000;
  const secondLook = monitor.sweep(server);
  await until('the question to the desktop', () => presence.mock.calls.length > 0);
  expect(monitor.agents.inPanes()[0].track.confirmed).toBe(true);
  expect(monitor.needs()).toMatchObject([{ steady: false }]);
  release({ idleMs: 0, locked: false });
  await secondLook;
  expect(monitor.needs()).toMatchObject([{ steady: true }]);
});

it('has the agents of a slow tmux on its first board', async () => {
  const stage = useStage();
  await stage.agent({ shows: BLOCKED });
  const [slow, once] = [join(stage.dir, 'slow-tmux'), join(stage.dir, 'once')];
  const script = `#!/bin/sh\nmkdir ${once} 2>/dev/null && sleep 2.1\nexec tmux "$@"\n`;
  writeFileSync(slow, script, { mode: 0o755 });
  stage.configure({ tmuxPath: slow });
  const { monitor, catchUp } = createCore({ env: stage.env });
  stage.onEnd(() => monitor.close());
  expect((await catchUp()).worst).toBe('blocked');
});
