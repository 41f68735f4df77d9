// Windows' ways, as far as they run here. `taskkill` is played by a script.
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { runUserCommand } from '../../main/alerts/user-command';
import { localHost } from '../../main/hosts/local';
import { OwnerLock } from '../../main/store/owner-lock';
import { fakeTools } from '../support/fake-tools';
import { useStage } from '../support/use-stage';

vi.mock('../../main/platform', async (original) => {
  const platform = await original<typeof import('../../main/platform')>();
  return { ...platform, currentPlatform: platform.platformFor('win32') };
});

it('ends a late alert command and its children with taskkill', async () => {
  const { env } = useStage();
  const { PATH, calls } = fakeTools({ taskkill: 'kill -9 "$2"' });
  vi.stubEnv('PATH', PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const alert = { type: 'blocked', title: 't', body: 'b', silent: false, needs: [] };
  await expect(runUserCommand('exec sleep 600', alert, env, 100)).rejects.toThrow('more than');
  expect(calls('taskkill')).toEqual([['/pid', expect.any(String), '/t', '/f']]);
});

it("takes the owner's lock with no shell", async () => {
  const { dir, env } = useStage();
  const host = localHost(env);
  const run = vi.spyOn(host.shell, 'run');
  const lock = new OwnerLock(join(dir, 'owner.json'), 'app', host.processes);
  expect([await lock.claim(), lock.isHeld()]).toEqual([true, true]);
  expect(run).not.toHaveBeenCalled();
});
