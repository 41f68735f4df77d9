import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { OwnerLock } from '../../main/store/owner-lock';
import { readText } from '../../main/store/read-text';
import { useStage } from '../support/use-stage';

vi.mock('../../main/store/read-text', { spy: true });

it('is still held after one read of it has failed', async () => {
  const { dir, env } = useStage();
  const lock = new OwnerLock(join(dir, 'owner.json'), 'app', localHost(env).processes);
  expect(await lock.claim()).toBe(true);
  vi.mocked(readText).mockImplementationOnce(() => {
    throw new Error('EMFILE');
  });
  expect([lock.isHeld(), lock.isHeld()]).toEqual([false, true]);
});
