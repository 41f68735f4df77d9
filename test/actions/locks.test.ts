import { spawnSync } from 'node:child_process';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import gracefulFs from 'graceful-fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ActionLocks } from '../../main/actions/locks';
import { BLOCKED } from '../support/stage';
import { useStage } from '../support/use-stage';

test('a lock that a killed command left does not hold up the walk', async () => {
  const stage = useStage();
  await stage.agent({ shows: BLOCKED });
  const { name } = await stage.attach('main');
  const holder = join(stage.home, 'turns/walk.lock');
  mkdirSync(holder, { recursive: true });
  utimesSync(holder, new Date(0), new Date(0));
  const next = await stage.cli(['focus', '--next', '--client', name], { timeout: 30_000 });
  expect(next.exitCode).toBe(0);
});

test('the lock of a process that has gone is taken at once', async () => {
  const folder = useStage().folder('turns');
  mkdirSync(join(folder, 'a.lock'));
  writeFileSync(join(folder, 'a.pid'), String(spawnSync('true').pid));
  expect(await new ActionLocks(folder).take('a', async () => 1)).toBe(1);
});

test('a lock that can never be had is an error, and no wait', async () => {
  const folder = join(useStage().dir, 'turns');
  writeFileSync(folder, '');
  await expect(new ActionLocks(folder).queue('walk', async () => 1)).rejects.toThrow('EEXIST');
});

test('a holder at work keeps its lock, and a waiter asks seldom and gives up', async () => {
  const turns = new ActionLocks(useStage().folder('turns'));
  const asked = vi.spyOn(gracefulFs, 'mkdir');
  onTestFinished(() => asked.mockRestore());
  await turns.take('walk', () =>
    expect(turns.queue('walk', async () => 1)).rejects.toThrow('has not ended'),
  );
  expect(asked.mock.calls.length).toBeGreaterThan(1);
  expect(asked.mock.calls.length).toBeLessThan(60);
  expect(await turns.queue('walk', async () => 1)).toBe(1);
});
