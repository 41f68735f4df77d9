import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI } from '../support/stage';
import { until } from '../support/until';
import { PERMISSION, useActionStage } from './support';

const REPLIES = { replies: true, dialogOnSignal: PERMISSION };

test('a held message outlasts a dialog, a draft and a restart, and is sent once', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ dialogs: [PERMISSION], draft: 'half', ...REPLIES });
  const first = await stage.watch();
  const hold = async (text) => (await stage.cli(['send', agent.pane, text, '--when-idle'])).stdout;
  expect(await hold('never mind')).toContain('Held for');
  expect((await stage.cli(['unsend', agent.pane])).stdout).toBe('never mind');
  await hold('1 more thing');
  await first.stop();

  const second = await stage.watch();
  await until('the row', () => second.agentIn(agent)?.held?.[0].text === '1 more thing');
  await stage.tmux('send-keys', '-t', agent.pane, '1');
  await until('the prompt', () => second.agentIn(agent).state !== 'blocked');
  expect(agent.stdin()).toBe('1');
  await stage.tmux('send-keys', '-t', agent.pane, 'Enter');
  await until('the row to be clear', () => !second.agentIn(agent).held);
  expect(agent.submitted()).toEqual(['half', '1 more thing']);
});

test('a held message that could not be typed is tried again, although the pane stays silent', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ dialogs: [PERMISSION], ...REPLIES });
  const watch = await stage.watch();
  const { stdout } = await stage.cli(['send', agent.pane, 'go on', '--when-idle']);
  expect(stdout).toContain('Held for');
  await stage.tmux('send-keys', '-t', agent.pane, '1', ';', 'select-pane', '-d', '-t', agent.pane);
  await until('the prompt', () => ['idle', 'done'].includes(watch.agentIn(agent).state));
  // Until then a sweep may read the pane again.
  await until('its last output to be old', async () => {
    const seconds = await stage.tmux('display', '-pt', agent.pane, '#{window_activity}');
    return Date.now() / 1000 - Number(seconds) > 4;
  });
  expect(agent.submitted()).toEqual([]);
  await stage.tmux('select-pane', '-e', '-t', agent.pane);
  await until('the row to be clear', () => !watch.agentIn(agent).held);
  expect(agent.submitted()).toEqual(['go on']);
});

test('with no app the command stays, and keeps the text if the agent closes', async () => {
  const stage = useActionStage();
  const [agent] = [await stage.agent({ working: true }), await stage.open(['cat'])];
  const sending = stage.cli(['send', agent.pane, 'and then this', '--when-idle']);
  await until('the row', async () => (await stage.rowOf(agent.pane))?.held);
  process.kill(agent.pid);
  expect(await sending).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/closed first/),
  });
  expect(readFileSync(join(stage.home, 'unsent.txt'), 'utf8')).toBe('and then this');
  expect(agent.stdin()).toBe('');
});

test('--print waits for a turn that is slow to start, and fails with a request', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ ...REPLIES, staysIdle: true, replyMs: 2000 });
  await stage.watch();
  const print = (text) => stage.cli(['send', agent.pane, text, '--print']);
  expect(await print('hello')).toMatchObject({ exitCode: 0, stdout: 'Reply to: hello' });
  const stderr = expect.stringContaining(PERMISSION.command);
  expect(await print('migrate')).toMatchObject({ exitCode: 1, stdout: '', stderr });
  const timeout = await stage.cli(['wait', agent.pane, '--for', 'done', '--timeout', '0.2']);
  expect(timeout).toMatchObject({ exitCode: 1, stdout: '' });
});

test('the examples of the scripting page run', { timeout: 120_000 }, async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ ...REPLIES, replyMs: 300 });
  await stage.cli(['label', agent.pane, 'api']);
  stage.tool('panelight', `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"`);
  const page = readFileSync(join(import.meta.dirname, '../../docs/scripting.md'), 'utf8');
  const script = [...page.matchAll(/```sh\n([^]*?)```/g)].map(([, code]) => code).join('\n');
  const options = { cwd: stage.dir, env: stage.env, extendEnv: false };
  const { stdout } = await execa('bash', ['-eo', 'pipefail', '-c', script], options);
  expect(readFileSync(join(stage.dir, 'report.md'), 'utf8')).toBe('Reply to: Run the tests\n');
  expect(stdout).toMatch(/^api is done$[^]*^api: blocked$/m);
  expect(agent.chosen()).toEqual(['Yes']);
  expect(agent.submitted().at(-1)).toBe('Now commit it');
});

test('with no target, wait returns for an agent that has crashed', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ working: true });
  await stage.tmux('set-option', '-pt', agent.pane, 'remain-on-exit', 'on');
  const watch = await stage.watch();
  await watch.reaches(agent, 'working');
  process.kill(agent.pid, 'SIGKILL');
  expect(await stage.cli(['wait', '--timeout', '20'])).toMatchObject({ stdout: 'error' });
});
