import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PERMISSION, useActionStage } from './support';

const refused = (reason: string) => ({ exitCode: 1, stderr: expect.stringContaining(reason) });

test('100 KB of awkward text is pasted byte for byte and submitted once', async () => {
  const stage = useActionStage();
  const agent = await stage.agent();
  const text = `~ -t "q" 'q' $(id) $HOME #{pane_id} %if \\ \\n\n\t😀 日本語\n${'#x; {y}\n'.repeat(13_000)};`;
  const { stdout } = await stage.cli(['send', '-', '--json'], { input: text });
  expect(JSON.parse(stdout)).toMatchObject({ queued: false, followUp: { outcome: 'working' } });
  expect(agent.stdin()).toBe(`\x1b[200~${text}\x1b[201~\r`);
  expect(await stage.tmux('list-buffers')).toBe('');
});

test('a file with a BOM and CRLF arrives as a clean one would', async () => {
  const stage = useActionStage();
  const agent = await stage.agent();
  await stage.cli(['send', '-', '--no-wait'], { input: '\uFEFFone\r\ntwo\r\n' });
  expect(agent.submitted()).toEqual(['one\ntwo']);
});

test('nothing is typed at a dialog, into a draft, into a shell or with input off', async () => {
  const stage = useActionStage();
  const asking = await stage.agent({ dialogs: [PERMISSION] });
  const drafting = await stage.agent({ draft: 'half a thought' });
  const deaf = await stage.agent();
  const shell = await stage.open(['sh', '-i']);
  await stage.tmux('select-pane', '-d', '-t', deaf.pane);
  expect(await stage.cli(['send', asking.pane, 'hello'])).toMatchObject(refused('dialog'));
  expect(await stage.cli(['send', drafting.pane, 'hello'])).toMatchObject(refused('draft'));
  expect(await stage.cli(['send', deaf.pane, 'hello'])).toMatchObject(refused('switched off'));
  expect(await stage.cli(['send', shell.pane, 'hello'])).toMatchObject(refused('No agent'));
  await stage.cli(['pin', shell.pane, 'claude']);
  expect(await stage.cli(['send', shell.pane, 'hello'])).toMatchObject(refused('not in view'));
  expect(asking.stdin() + drafting.stdin() + deaf.stdin()).toBe('');
  expect(await stage.screen(shell.pane)).not.toContain('hello');
});

test('a control character or an empty message is refused', async () => {
  const stage = useActionStage();
  const agent = await stage.agent();
  expect(await stage.cli(['send', 'a\nb\x1b[201~\r'])).toMatchObject(refused('U+001B) on line 2'));
  expect(await stage.cli(['send', ' \n'])).toMatchObject(refused('empty'));
  expect(await stage.cli(['send', '-'], { input: Buffer.of(255) })).toMatchObject(refused('UTF-8'));
  expect(agent.stdin()).toBe('');
});

test('a faint suggestion is no draft', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ hint: 'run the tests' });
  await stage.cli(['send', 'hello', '--no-wait']);
  expect(agent.submitted()).toEqual(['hello']);
});

test('a dialog that opens after the paste gets no Enter, and the text is kept', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ dialogOnPaste: PERMISSION });
  expect(await stage.cli(['send', 'hello'])).toMatchObject(refused('| npm run migrate'));
  expect(agent.stdin()).toBe('\x1b[200~hello\x1b[201~');
  expect(readFileSync(join(stage.home, 'unsent.txt'), 'utf8')).toBe('hello');
});

test('copy mode does not swallow it, and synchronized panes do not share it', async () => {
  const stage = useActionStage();
  const agent = await stage.agent();
  const neighbour = await stage.agent({}, { beside: agent.pane });
  await stage.tmux('set', '-w', '-t', agent.pane, 'synchronize-panes', 'on');
  await stage.tmux('copy-mode', '-t', agent.pane);
  await stage.cli(['send', agent.pane, 'one\ntwo', '--no-wait']);
  expect([agent.submitted(), neighbour.stdin()]).toEqual([['one\ntwo'], '']);
  expect(await stage.format(agent.pane, '#{pane_synchronized}')).toBe('1');
  expect(await stage.tmux('show', '-p', '-t', agent.pane)).not.toContain('synchronize');
});

test.each([
  ['Enter', { dropsEnters: 1 }, 1],
  ['paste', { dropsPastes: 1 }, 2],
])('a dropped %s is repeated, and the message arrives once', async (_, quirks, pastes) => {
  const stage = useActionStage();
  const agent = await stage.agent(quirks);
  expect((await stage.cli(['send', 'hello', '--no-wait'])).exitCode).toBe(0);
  expect(agent.submitted()).toEqual(['hello']);
  expect(agent.stdin().match(/hello/g)).toHaveLength(pastes);
});

test('a message that stays in the box is a failure, and is not pasted again', async () => {
  const stage = useActionStage();
  const agent = await stage.agent({ dropsEnters: 99 });
  expect(await stage.cli(['send', 'hello'])).toMatchObject(refused('| ❯ hello'));
  expect(agent.stdin().match(/hello/g)).toHaveLength(1);
});

test('an agent that does nothing with it is reported as idle', async () => {
  const stage = useActionStage();
  await stage.agent({ staysIdle: true });
  const { exitCode, stdout } = await stage.cli(['send', 'hello']);
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('no sign of work')]);
});

test("several agents need a target, and another's branch or issue needs confirming", async () => {
  const stage = useActionStage();
  const cart = await stage.agent({}, { session: 'cart', cwd: await stage.repository('cart') });
  const cwd = await stage.repository('login', 'fix/42-login');
  const login = await stage.agent({}, { session: 'login', cwd });
  expect(await stage.cli(['send', 'hello'])).toMatchObject(refused(login.pane));
  expect(await stage.cli(['send', 'cart', 'rebase fix/42-login.'])).toMatchObject(refused('--yes'));
  expect(await stage.cli(['send', 'cart', 'close #42'])).toMatchObject(refused('#42'));
  expect(cart.stdin() + login.stdin()).toBe('');
  await stage.cli(['send', 'cart', 'close #42', '--yes', '--no-wait']);
  await stage.cli(['send', 'login', 'merge main for #42', '--no-wait']);
  expect([cart.submitted(), login.submitted()]).toEqual([['close #42'], ['merge main for #42']]);
});

test('a saved action is filled in, or refused if a placeholder has no value', async () => {
  const stage = useActionStage();
  const cwd = await stage.repository('shop');
  await stage.sh(cwd, 'git checkout -qb fix/totals');
  const agent = await stage.agent({}, { cwd });
  expect(await stage.cli(['send', '--action', 'pipeline'])).toMatchObject(refused('No pull'));
  await stage.cli(['send', agent.pane, '--action', 'rebase', '--no-wait']);
  expect(agent.submitted()).toEqual([expect.stringContaining('fix/totals onto the latest main')]);
});
