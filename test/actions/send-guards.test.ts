import { expect, test } from 'vitest';
import { read } from '../../main/agents/classify';
import { readBox } from '../../main/agents/controls/box';
import { controlsOf } from '../../main/agents/controls/kinds';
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
  const { page } = read(kindNamed('claude'), { text, title: '' });
  expect(readBox(page, styled, controlsOf('claude')).text).toBe(draft);
});

test.each(['45x20', '80x24', '120x40'])("a menu above Claude's box covers it at %s", (size) => {
  const isCovered = (name) => controlsOf('claude').covered.test(sample(`${name}.${size}`).screen);
  expect(isCovered('claude/inline-menu-model-working')).toBe(true);
  expect(isCovered('claude/permission-with-draft')).toBe(false);
});
