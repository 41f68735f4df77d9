import { expect, it, vi } from 'vitest';
import { createService } from '../../main/api/service';
import { BLOCKED, type Stage } from '../support/stage';
import { useStage } from '../support/use-stage';

async function start(stage: Stage, options = {}) {
  const { env } = stage;
  const onBoard = () => undefined;
  const { core, service } = createService({ env, role: 'app', onBoard, ...options });
  stage.onEnd(() => service.stop());
  await service.start();
  return { service, monitor: core.monitor };
}

it('sweeps a third as often on battery, and never in sleep', async () => {
  const stage = useStage();
  await stage.open(['sleep', '999']);
  let onBattery = false;
  // The service asks for a sweep whenever any terminal of this machine opens.
  vi.useFakeTimers({ toFake: ['setInterval'] });
  const { service, monitor } = await start(stage, {
    onBattery: () => onBattery,
    isOnShow: () => true,
  });
  await service.suspend();
  vi.useRealTimers();

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  stage.onEnd(() => vi.useRealTimers());
  const sweep = vi.spyOn(monitor, 'sweep').mockResolvedValue();
  const sweepsInAMinute = async () => {
    sweep.mockClear();
    await vi.advanceTimersByTimeAsync(60_000);
    return sweep.mock.calls.length;
  };
  await service.resume();
  expect(await sweepsInAMinute()).toBe(60);
  await service.suspend();
  expect(await sweepsInAMinute()).toBe(0);
  onBattery = true;
  await service.resume();
  expect(await sweepsInAMinute()).toBe(20);
});

it('reads a screen at work five times a second, and four times on battery', async () => {
  const stage = useStage();
  await stage.agent();
  let onBattery = false;
  vi.useFakeTimers({ toFake: ['setInterval'] });
  const { service, monitor } = await start(stage, { onBattery: () => onBattery });
  await service.suspend();
  vi.useRealTimers();

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  stage.onEnd(() => vi.useRealTimers());
  const times: number[] = [];
  const note = async () => void times.push(performance.now());
  vi.spyOn(monitor, 'sweep').mockImplementation(note);
  vi.spyOn(monitor.discovery, 'readPanes').mockImplementation(note);
  const gaps = async () => {
    times.length = 0;
    await service.resume();
    await vi.advanceTimersByTimeAsync(10_000);
    await service.suspend();
    return [...new Set(times.slice(1).map((time, at) => time - times[at]))];
  };
  expect(await gaps()).toEqual([195]);
  onBattery = true;
  expect(await gaps()).toEqual([250]);
});

it('reads again when a sleep is announced and no waking follows', async () => {
  const stage = useStage();
  const agent = await stage.agent();
  let ahead = 0;
  const { service } = await start(stage, { now: () => Date.now() + ahead });
  await service.suspend();
  agent.paint(BLOCKED);
  ahead = 21_000;
  await expect.poll(() => service.board.worst).toBe('blocked');
});
