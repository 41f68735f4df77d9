import { expect, it, vi } from 'vitest';
import { createService } from '../../main/api/service';
import { currentPlatform } from '../../main/platform';
import { FINISHED, WORKING } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

it.each([
  ['at work', WORKING, 24],
  ['at rest, where closed rows are not kept', FINISHED, 0],
])('tells how an agent %s was killed between a listing and a scan', async (_, shows, hours) => {
  const stage = useStage();
  stage.configure({ keepClosedHours: hours });
  const agent = await stage.agent({ shows });
  await stage.tmux('set', '-p', '-t', agent.pane, 'remain-on-exit', 'on');

  // A sweep scans the processes after it has listed the panes, so that listing has a live pane.
  let killsAtNextScan = false;
  const { processTable } = currentPlatform;
  const spy = vi.spyOn(currentPlatform, 'processTable').mockImplementation((run) => {
    const table = processTable(run);
    const snapshot = table.snapshot.bind(table);
    table.snapshot = async () => {
      if (killsAtNextScan) {
        killsAtNextScan = false;
        process.kill(agent.pid, 'SIGKILL');
        await until('its end', async () => (await table.startOf(agent.pid)) === null);
      }
      return snapshot();
    };
    return table;
  });
  stage.onEnd(() => spy.mockRestore());

  const rows = [];
  const { service } = createService({
    env: stage.env,
    role: 'app',
    desktop: { terminals: async () => null, presence: async () => ({ idleMs: 0, locked: false }) },
    onBoard: ({ agents }) => rows.push(...agents),
  });
  stage.onEnd(() => service.stop());
  await service.start();
  await until('its row', () => rows.length > 0);
  killsAtNextScan = true;
  // A new pane has the next sweep scan the processes.
  await stage.open(['sleep', '999']);

  const failed = await until('the failure', () => rows.find(({ state }) => state === 'error'));
  expect(failed.reason).toMatch(/^Killed by signal/);
});
