// A key goes only to the screen that it was meant for, however late that screen changes.
import { expect, test } from 'vitest';
import { openDialog, PERMISSION, useActionStage } from './support';

const PASTED = '\x1b[200~hello\x1b[201~';
const refused = (reason: string) => ({ exitCode: 1, stderr: expect.stringContaining(reason) });

test.each([
  ['Enter', 'send-keys.*Enter', {}, PASTED],
  ['Enter, under a spinner,', 'send-keys.*Enter', { working: true, tickMs: 20 }, PASTED],
  ['paste', 'paste-buffer', {}, ''],
])(
  'the %s does not reach a dialog that opens after the last look',
  async (_, step, quirks, sent) => {
    const stage = useActionStage();
    const agent = await stage.agent({ ...quirks, dialogOnSignal: PERMISSION });
    stage.before(step, openDialog(agent));
    expect(await stage.cli(['send', 'hello'])).toMatchObject(refused('dialog'));
    expect(agent.stdin()).toBe(sent);
    expect(await stage.tmux('list-buffers')).toBe('');
  },
);

test('an answer does not reach a request that replaces its own after the last look', async () => {
  const stage = useActionStage();
  const other = { ...PERMISSION, command: `${PERMISSION.command} && rm -rf src` };
  const agent = await stage.agent({ dialogs: [PERMISSION], dialogOnSignal: other });
  stage.before('send-keys.* 1', openDialog(agent, other.command));
  expect((await stage.cli(['answer', agent.pane, '1'])).exitCode).toBe(1);
  expect(agent.stdin()).toBe('');
});

test('an Enter that a dialog took before it was drawn is reported, and not repeated', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ undrawnDialog: PERMISSION });
  expect(await stage.cli(['send', 'hello'])).toMatchObject(refused('answered by it'));
  expect(agent.stdin()).toBe(`${PASTED}\r`);
});

test('an agent whose screen never rests still gets its message', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ working: true, tickMs: 5 });
  expect(await stage.cli(['send', 'hello', '--no-wait'])).toMatchObject({ exitCode: 0 });
  expect(agent.stdin()).toBe(`${PASTED}\r`);
});
