import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { homeOf } from '../../main/store/home';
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

/** An agent whose turns last until the test ends them. */
async function useTurns(hasApp: boolean) {
  const stage = useActionStage();
  const agent = await stage.agent({ repliesOnSignal: true });
  if (hasApp) await stage.watch();
  const send = (...args: string[]) => stage.cli(['send', agent.pane, ...args]);
  const held = async () => (await stage.rowOf(agent.pane)).held ?? [];
  const starts = (text: string) =>
    until(`the turn of "${text}"`, async () => {
      const isSent = agent.submitted().at(-1) === text;
      const isLocked = readdirSync(homeOf(stage.env).locks).length > 0;
      return isSent && !isLocked && (await stage.rowOf(agent.pane)).state === 'working';
    });
  const holds = (count: number) => until('the row', async () => (await held()).length === count);
  const ends = async (text: string) => {
    await starts(text);
    process.kill(agent.pid, 'SIGALRM');
  };
  return { stage, agent, send, held, starts, holds, ends };
}

describe.each([true, false])('with held messages (an app runs: %s)', (hasApp) => {
  test('each --print gives the reply of its own turn', { timeout: 120_000 }, async () => {
    const { send, starts, holds, ends } = await useTurns(hasApp);
    const printed = [send('one', '--print')];
    await starts('one');
    for (const text of ['two', 'three']) {
      printed.push(send(text, '--when-idle', '--print'));
      await holds(printed.length - 1);
    }
    for (const text of ['one', 'two', 'three']) await ends(text);
    expect((await Promise.all(printed)).map(({ stdout, stderr }) => stdout || stderr)).toEqual([
      'Reply to: one',
      'Reply to: two',
      'Reply to: three',
    ]);
  });

  test('an error ends every wait, and a waiting command takes its message back', async () => {
    const { stage, agent, send, held, starts, holds, ends } = await useTurns(hasApp);
    const first = send('break', '--print');
    await starts('break');
    const second = send('two', '--when-idle', ...(hasApp ? ['--print'] : []));
    await holds(1);
    if (hasApp) await send('three', '--when-idle');
    await ends('break');
    for (const flags of [[], ['--for', 'error']]) {
      const waited = await stage.cli(['wait', agent.pane, '--timeout', '20', ...flags]);
      expect(waited.stdout).toBe('error');
    }
    const failure = { exitCode: 1, stdout: '', stderr: expect.stringContaining('API Error') };
    expect(await Promise.all([first, second])).toMatchObject([failure, failure]);
    expect(readFileSync(homeOf(stage.env).unsent, 'utf8')).toBe('two');
    expect((await held()).map(({ text }) => text)).toEqual(hasApp ? ['three'] : []);
  });
});

test('a message that is taken back is not reported as sent, although another was', async () => {
  const { stage, agent, send, starts, holds, ends } = await useTurns(false);
  await send('one', '--no-wait');
  await starts('one');
  const sent = send('two', '--when-idle', '--no-wait');
  await holds(1);
  const takenBack = send('three', '--when-idle', '--no-wait');
  await holds(2);
  await ends('one');
  expect(await sent).toMatchObject({ exitCode: 0 });
  expect((await stage.cli(['unsend', agent.pane])).stdout).toBe('three');
  const stderr = expect.stringContaining('taken back');
  expect(await takenBack).toMatchObject({ exitCode: 1, stdout: '', stderr });
});

test('--print fails if another message is sent into its turn', async () => {
  const { send, starts, ends } = await useTurns(true);
  const printed = send('one', '--print');
  await starts('one');
  await send('two', '--no-wait');
  await ends('two');
  const stderr = expect.stringContaining('another message');
  expect(await printed).toMatchObject({ exitCode: 1, stdout: '', stderr });
});

test('a --print that waits for the prompt lets an earlier one read its reply', async () => {
  const { send, starts, ends } = await useTurns(true);
  const first = send('one', '--print');
  await starts('one');
  const second = send('two', '--print');
  for (const text of ['one', 'two']) await ends(text);
  expect([(await first).stdout, (await second).stdout]).toEqual(['Reply to: one', 'Reply to: two']);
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
