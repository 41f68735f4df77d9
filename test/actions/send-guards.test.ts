import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseScreen } from '../../main/agents/screen/classify';
import { readBox } from '../../main/agents/controls/input-box';
import { controlsOf } from '../../main/agents/controls';
import { kindNamed } from '../agents/corpus';
import { RULE, sample } from '../agents/screens';
import { useActionStage } from './support';

const LOOKALIKE = 'Try "npm ci"';

test('a message that would start shell mode is not pasted', async () => {
  const stage = useActionStage();
  const agent = await stage.agent();
  const { exitCode, stderr } = await stage.cli(['send', '!touch made']);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('shell command')]);
  expect(agent.stdin()).toBe('');
});

test('a request that only the status tells of yet gets no message', async () => {
  const stage = useActionStage();
  const agent = await stage.agent();
  const [{ pid, cwd }] = (await stage.status()).agents;
  const status = { status: 'waiting', waitingFor: 'permission prompt', startedAt: Date.now() };
  const file = join(stage.folder('.claude/sessions'), `${pid}.json`);
  writeFileSync(file, JSON.stringify({ pid, cwd, sessionId: 'asks', ...status }));
  const { exitCode, stderr } = await stage.cli(['send', '%0', 'yes']);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('dialog')]);
  expect(agent.stdin()).toBe('');
});

test('a plain prompt gets no shell command, no second line and no text after a draft', async () => {
  const stage = useActionStage();
  const log = join(stage.dir, 'lines');
  const loop = `while printf '[BUILD] > ' && read -r line; do echo "$line" >> ${log}; done`;
  stage.tool('maki', `#!/bin/sh\n${loop}`);
  const { pane } = await stage.open([join(stage.dir, 'bin/maki'), '--chat']);
  await stage.shows(pane, '[BUILD] >');
  const send = async (text: string) => (await stage.cli(['send', text, '--no-wait'])).stderr;
  expect(await send('!touch made')).toContain('shell command');
  expect(await send('one\ntwo')).toContain('a line at a time');
  expect(await send('long '.repeat(1000))).toContain('a line at a time');
  expect(await send('hello')).toBe('');
  await stage.tmux('send-keys', '-t', pane, '-l', 'half a thought');
  await stage.shows(pane, 'half a thought');
  expect(await send('more')).toContain('draft, "half a thought"');
  expect(readFileSync(log, 'utf8')).toBe('hello\n');
});

test('a second text that is not delivered does not wipe out the first', async () => {
  const stage = useActionStage();
  await stage.agent({ draft: 'half a thought' });
  await stage.cli(['send', '-'], { input: 'first' });
  const { stderr } = await stage.cli(['send', '-'], { input: 'second' });
  const files = [...stderr.matchAll(/ in (\/.*)$/gm)].map(([, file]) => readFileSync(file, 'utf8'));
  expect(files).toEqual(['first', 'second']);
});

test('on a screen with no colours, a message like a placeholder is pasted only once', async () => {
  const stage = useActionStage();
  const agent = await stage.agent();
  const { exitCode, stderr } = await stage.cli(['send', LOOKALIKE]);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('looks like a placeholder')]);
  expect(agent.stdin()).toBe(`\x1b[200~${LOOKALIKE}\x1b[201~`);
});

test.each([
  ['2', ''],
  ['38;5;8', ''],
  ['38;5;248', ''],
  ['38;2;98;114;164', ''],
  ['39', LOOKALIKE],
  ['38;5;15', LOOKALIKE],
  ['38;2;26;26;26', LOOKALIKE],
])('the words of a placeholder in the style %s are the draft "%s"', (style, draft) => {
  const text = [RULE, `❯ ${LOOKALIKE}`, RULE].join('\n');
  const styled = [`\x1b[36m${RULE}\x1b[0m`, `❯ \x1b[${style}m${LOOKALIKE}\x1b[0m`, RULE].join('\n');
  const { page } = parseScreen(kindNamed('claude'), { text, title: '' });
  expect(readBox(page, styled, controlsOf('claude')).text).toBe(draft);
});

test.each(['45x20', '80x24', '120x40'])("a menu above Claude's box covers it at %s", (size) => {
  const isCovered = (name) => controlsOf('claude').covered.test(sample(`${name}.${size}`).screen);
  expect(isCovered('claude/inline-menu-model-working')).toBe(true);
  expect(isCovered('claude/permission-with-draft')).toBe(false);
});
