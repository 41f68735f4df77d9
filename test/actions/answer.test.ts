import { expect, test, vi } from 'vitest';
import { openOneOff } from '../../main/api/one-off';
import { until } from '../support/until';
import { PERMISSION, useActionStage } from './support';

const DANGEROUS = { ...PERMISSION, command: 'rm -rf data' };

/** The actions as the app has them: on a board that was read a moment ago. */
async function actionsOnBoard(stage) {
  const { call, close } = openOneOff(stage.env);
  stage.onEnd(close);
  const [{ id, pid }] = await call('listRecipients', undefined);
  return {
    pid,
    answer: (option: number) =>
      call('answer', { id, question: null, answer: { by: 'option', option } }),
  };
}

test('a numbered option is chosen by its digit alone', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ dialogs: [PERMISSION] });
  const { question } = await stage.rowOf(agent.pane);
  const result = await stage.cli(['answer', agent.pane, '3', '--question', question.id]);
  expect(result).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('"No"') });
  expect(agent.stdin()).toBe('3');
});

test('an option with no number is reached by the cursor', async () => {
  const stage = useActionStage();
  const trust = { command: 'Trust this folder?', options: ['No, exit', 'Yes'], numbered: false };
  const agent = await stage.agent({ dialogs: [trust] });
  expect((await stage.cli(['answer', agent.pane, '2'])).exitCode).toBe(0);
  expect(agent.chosen()).toEqual(['Yes']);
});

test('a dialog that no status tells of gets no key in its first moments', async () => {
  const stage = useActionStage();
  // With the clock stopped, the dialog is new however long the board takes to read.
  vi.useFakeTimers({ toFake: ['Date'] });
  stage.onEnd(() => vi.useRealTimers());
  const quirks = { dialogs: [PERMISSION], dialogOnSignal: PERMISSION, dropsKeysMs: 650 };
  // Steady output, since tmux's own time of the last output does not stop.
  const agent = await stage.agent({ ...quirks, tickMs: 100 });
  const { answer } = await actionsOnBoard(stage);
  process.kill(agent.pid, 'SIGUSR2');
  await until('the dialog to open', () => agent.opened().length > 0);
  await answer(3);
  expect([agent.stdin(), agent.chosen()]).toEqual(['3', ['No']]);
});

test('no key goes out for another question, an option that is not there, or no dialog', async () => {
  const stage = useActionStage();
  const [asking, idle] = [await stage.agent({ dialogs: [PERMISSION] }), await stage.agent()];
  for (const [args, reason] of [
    [[asking.pane, '1', '--question', 'other'], 'no longer showing'],
    [[asking.pane, '4'], 'has 3 options'],
    [[idle.pane, '1'], 'shows no dialog'],
  ] as const) {
    const { exitCode, stderr } = await stage.cli(['answer', ...args]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining(reason)]);
  }
  expect((await stage.cli(['answer', asking.pane, '0'])).exitCode).toBe(2);
  expect(asking.stdin() + idle.stdin()).toBe('');
});

test('a dialog that changed since the board was read gets no key', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ dialogs: [PERMISSION, DANGEROUS] });
  const { answer } = await actionsOnBoard(stage);
  await stage.tmux('send-keys', '-t', agent.pane, '1');
  await stage.shows(agent.pane, DANGEROUS.command);
  await expect(answer(1)).rejects.toThrow('no longer showing');
  expect(agent.stdin()).toBe('1');
});

test('a double click sends once', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ dialogs: [PERMISSION, DANGEROUS] });
  const { answer } = await actionsOnBoard(stage);
  const clicks = await Promise.allSettled([1, 1].map(answer));
  expect(clicks.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(agent.stdin()).toBe('1');
});

test('several senders at once send once, and a dialog that stays is reported', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ dialogs: [PERMISSION], keepsDialog: true });
  const args = [
    'answer',
    agent.pane,
    '1',
    '--question',
    (await stage.rowOf(agent.pane)).question.id,
  ];
  const results = await Promise.all([1, 2].map(() => stage.cli(args)));
  expect(results.map(({ exitCode }) => exitCode)).toEqual([1, 1]);
  expect(results.map(({ stderr }) => stderr).join()).toContain('the same dialog is showing');
  expect(agent.stdin()).toBe('1');
});

test('the last dialog of a killed agent gets no key', async () => {
  const stage = useActionStage();
  const program = stage.standIn({ dialogs: [PERMISSION] });
  const { pane } = await stage.open(['sh', '-c', `${program.command}; cat`]);
  await stage.shows(pane, 'proceed');
  const { answer, pid } = await actionsOnBoard(stage);
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => stage.rowOf(pane)).toBeUndefined();
  await expect(answer(1)).rejects.toThrow('no longer running');
});
