import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ActionLocks } from '../../main/actions/locks';
import { BLOCKED } from '../support/stage';
import { useStage } from '../support/use-stage';

test('a lock left under a pid that another program now has does not hold up the walk', async () => {
  const stage = useStage();
  const agent = await stage.agent({ shows: BLOCKED });
  const { name } = await stage.attach('main');
  const holder = join(stage.home, 'turns/walk', `${agent.pid}.left`);
  mkdirSync(join(holder, '..'), { recursive: true });
  writeFileSync(holder, '');
  utimesSync(holder, new Date(0), new Date(0));
  const next = await stage.cli(['focus', '--next', '--client', name], { timeout: 30_000 });
  expect(next.exitCode).toBe(0);
});

test('a lock that can never be had is an error, and no wait', async () => {
  const folder = useStage().folder('turns');
  writeFileSync(join(folder, 'walk'), '');
  await expect(new ActionLocks(folder).queue('walk', async () => 1)).rejects.toThrow('ENOTDIR');
});

test('a holder at work keeps its lock, and a waiter asks seldom and gives up', async () => {
  const turns = new ActionLocks(useStage().folder('turns'));
  const asked = vi.spyOn(process, 'kill');
  onTestFinished(() => asked.mockRestore());
  await turns.take('walk', () =>
    expect(turns.queue('walk', async () => 1)).rejects.toThrow('has not ended'),
  );
  expect(asked.mock.calls.length).toBeLessThan(60);
  expect(await turns.queue('walk', async () => 1)).toBe(1);
});
