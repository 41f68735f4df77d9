import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useActionStage } from './support';

async function underShell(stage) {
  const { pane } = await stage.open(['sh', '-i']);
  await stage.tmux('send-keys', '-t', pane, stage.standIn().command, 'Enter');
  await stage.shows(pane, 'Ready.');
  return { pane };
}

test('stop needs confirming, ends the agent and leaves its shell', async () => {
  const stage = useActionStage();
  const { pane } = await underShell(stage);
  for (const verb of ['stop', 'restart']) {
    const { exitCode, stderr } = await stage.cli([verb, pane]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('--yes')]);
  }
  expect(await stage.rowOf(pane)).toBeDefined();
  expect((await stage.cli(['stop', pane, '--yes'])).exitCode).toBe(0);
  expect(await stage.rowOf(pane)).toBeUndefined();
  expect(await stage.format(pane, '#{pane_current_command}')).toBe('sh');
});

test('a stop is a silent close in a pane that tmux keeps, where a kill is an error', async () => {
  const stage = useActionStage();
  const [stopped, killed] = [await stage.agent(), await stage.agent()];
  await stage.tmux('set', '-g', 'remain-on-exit', 'on');
  const watch = await stage.watch();
  await expect.poll(() => watch.board().agents).toHaveLength(2);
  expect((await stage.cli(['stop', stopped.pane, '--yes'])).exitCode).toBe(0);
  process.kill(killed.pid);
  await watch.reaches(killed, 'error');
  expect(watch.agentIn(stopped)).toMatchObject({ state: 'closed', reason: null });
  expect(watch.board().queue).toEqual([watch.agentIn(killed).id]);
});

test.each([
  ['bash', '--norc'],
  ['sh', '-i'],
])('%s runs no more of the command line of an agent that is stopped', async (...shell) => {
  const stage = useActionStage();
  const { pane } = await stage.open(shell);
  const line = `${stage.standIn().command}; touch "$HOME/pushed"`;
  await stage.tmux('send-keys', '-t', pane, line, 'Enter');
  await stage.shows(pane, 'Ready.');
  expect((await stage.cli(['stop', pane, '--yes'])).exitCode).toBe(0);
  await stage.tmux('send-keys', '-t', pane, 'echo next-$((1 + 1))', 'Enter');
  await stage.shows(pane, 'next-2');
  expect(existsSync(join(stage.dir, 'pushed'))).toBe(false);
});
