import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { runProgram } from '../../main/hosts/run-program';
import { sshTransport } from '../../main/hosts/ssh';
import { isRunning } from '../../main/platform/is-running';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';

it('ends at its time limit, with all that it started', async () => {
  const { dir, env } = useStage();
  const script = 'sleep 600 & echo $! >pid; trap "wait; exit" TERM; wait';
  const run = runProgram(['sh', '-c', script], env, { cwd: dir, timeoutMs: 3000 });
  await expect(run).rejects.toThrow('sh took over 3 s');
  await until('its job to end', () => !isRunning(Number(readFileSync(join(dir, 'pid'), 'utf8'))));
});

it('gives the whole result of a program that leaves a job running', async () => {
  const stage = useStage();
  const script = 'sleep 600 & echo $! >&2; seq 100000; exit 3';
  const result = await runProgram(['sh', '-c', script], stage.env, { timeoutMs: 50_000 });
  stage.onEnd(() => process.kill(Number(result.stderr)));
  expect([result.status, result.stdout.split('\n').at(-2)]).toEqual([3, '100000']);
});

it.each(['sh', 'zsh', 'fish'])("passes any word through a host's login %s", async (shell) => {
  const { env } = useStage();
  const words = ["Bob's app", `'\\''`, 'a\\\\b\\', 'one\ntwo', '!! 100%s $HOME "é" *', ''];
  const argv = ['sh', '-c', 'printf "%s|" $$ "$@"', 'sh', ...words];
  const line = sshTransport('box', localHost(env)).wrap(argv).at(-1);
  const login = execa(shell, ['-c', line], { env, extendEnv: false });
  // It takes the place of the shell, and so leads the process group that a cancelled set-up ends.
  expect((await login).stdout).toBe([login.pid, ...words, ''].join('|'));
});

it('keeps the command for a terminal plain', () => {
  const { inTerminal } = sshTransport('box', localHost(useStage().env));
  expect(inTerminal(['tmux', 'attach', '-t', '$1']).at(-1)).toBe("tmux attach -t '$1'");
});
