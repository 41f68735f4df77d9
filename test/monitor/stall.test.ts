import { expect, it } from 'vitest';
import { trayIconSpec } from '../../main/model/tray-icon';
import { createService } from '../../main/api/service';
import { FAILED } from '../support/stage';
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
