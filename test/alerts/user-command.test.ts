import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runUserCommand } from '../../main/alerts/user-command';
import { localHost } from '../../main/hosts/local';
import { useStage } from '../support/use-stage';

const ALERT = { type: 'blocked', title: 't', body: 'b', silent: false, needs: [] };

it('ends all of a command that outruns its time limit', async () => {
  const { dir, env } = useStage();
  const command = `sleep 600 & echo $! > ${join(dir, 'pid')}; wait`;
  await expect(runUserCommand(command, ALERT, env, 2000)).rejects.toThrow('more than 2 s');
  const pid = Number(readFileSync(join(dir, 'pid'), 'utf8'));
  await expect.poll(() => localHost(env).processes.startOf(pid)).toBeNull();
});

it('takes a command that does not read its input as having worked', async () => {
  const alert = { ...ALERT, body: 'x'.repeat(500_000) };
  await expect(runUserCommand('true', alert, useStage().env)).resolves.toBeUndefined();
});

it('goes by the exit of the shell, and leaves its background job running', async () => {
  const { dir, env, onEnd } = useStage();
  for (const status of [0, 3]) {
    const file = join(dir, `pid-${status}`);
    const command = `sleep 600 & echo $! > ${file}; echo no route >&2; exit ${status}`;
    const outcome = await runUserCommand(command, ALERT, env, 5000).catch(String);
    const pid = Number(readFileSync(file, 'utf8'));
    expect(outcome).toBe(status === 0 ? undefined : 'Error: no route');
    expect(await localHost(env).processes.startOf(pid)).not.toBeNull();
    onEnd(() => process.kill(pid));
  }
});
