import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { createCore } from '../../main/api/core';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

it('has news after every report but one more of work, with no poll of tmux', async () => {
  const stage = useStage();
  await stage.agent({ shows: { screen: 'Some text', title: '' } });
  const { monitor, reports, catchUp } = createCore({ env: stage.env });
  stage.onEnd(() => monitor.close());
  const [{ id }] = (await catchUp(() => Infinity)).agents;
  // Records that come late would be news too.
  await until('its records', () => monitor.agents.running.get(id).records.isRead);
  let start = Date.now();
  const onPush = vi.fn();
  await monitor.startPolling({ onPush } as never).suspend();
  const pushes = async (state) => {
    onPush.mockClear();
    reports.post({ agent: id, state });
    // Each report gets a time of its own, however fine the file system's clock is.
    const at = (start += 10) / 1000;
    utimesSync(join(reports.folder, `${id}.json`), at, at);
    const [report] = reports.all();
    await expect
      .poll(() => {
        monitor.tick();
        return monitor.agents.running.get(id).decision.report;
      })
      .toEqual(report);
    return onPush.mock.calls.length > 0;
  };
  const news = [];
  for (const state of ['working', 'working', 'blocked', 'blocked', 'working']) {
    news.push(await pushes(state));
  }
  expect(news).toEqual([true, false, true, true, true]);
});
