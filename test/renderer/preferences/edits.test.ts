import { expect, test } from 'vitest';
import { resolveKinds, summarizeKinds } from '../../../main/agents';
import { applyPatch } from '../../../main/model/settings-patch';
import { DEFAULT_SETTINGS, kindIdSchema } from '../../../main/model/settings';
import { acceleratorOf, keyCaps, refusalOf } from '../../../renderer/preferences/accelerator';
import { kindSettingsOf, newKindId, parseNames } from '../../../renderer/preferences/kind-edits';
import {
  dropRule,
  listRules,
  putRule,
  ruleFaults,
  setRuleEnabled,
} from '../../../renderer/preferences/rule-edits';
import { kind } from '../support/views';

const rule = (id, pattern = 'x') => ({ id, state: 'blocked', region: 'screen', pattern });

test.each([
  ['My Build!', 'my-build'],
  ['Café', 'cafe'],
  ['Claude', 'claude-2'],
  ['Shell', 'shell-2'],
  ['助手', 'agent'],
  ['x'.repeat(60), 'x'.repeat(34)],
])('a kind named %j gets the id %j', (label, id) => {
  expect(kindIdSchema.parse(newKindId(label, [kind('claude', 'Claude Code')]))).toBe(id);
});

test('a kind named after a property of every object starts with no settings', () => {
  expect(kindSettingsOf(DEFAULT_SETTINGS, 'constructor')).toEqual({});
});

test('process names lose their padding, blanks and repeats', () => {
  expect(parseNames(' make, cargo ,,make,')).toEqual(['make', 'cargo']);
});

test('the editor lists rules in the order in which the detector tries them', () => {
  const { baseRules } = summarizeKinds({}).find(({ id }) => id === 'claude');
  const claude = { rules: [rule(baseRules[2].id), rule('mine')], disabledRules: [baseRules[0].id] };
  const tried = resolveKinds({ claude }).find(({ id }) => id === 'claude').ruleSets[0].rules;
  const listed = listRules(baseRules, claude);
  expect(listed.filter(({ enabled }) => enabled).map((each) => each.rule)).toEqual(tried);
  expect(listed.slice(0, 4).map(({ origin }) => origin)).toEqual([
    'yours',
    'built-in',
    'built-in',
    'changed',
  ]);
});

test('a renamed rule keeps its place and stays off, and a deleted one leaves nothing', () => {
  const before = { rules: [rule('a'), rule('b')] };
  const off = applyPatch(before, setRuleEnabled('a', false));
  const renamed = applyPatch(off, putRule(off, rule('c'), 'a'));
  expect(renamed).toEqual({ rules: [rule('c'), rule('b')], disabledRules: ['c'] });
  const dropped = applyPatch(renamed, dropRule(renamed, 'c'));
  expect(dropped).toEqual({ rules: [rule('b')], disabledRules: [] });
});

test('each fault of a rule is given with its place', () => {
  const faults = ruleFaults({ ...rule('a'), unless: [{ region: 'title', pattern: '(' }] }, ['a']);
  expect([...faults.keys()].sort()).toEqual(['id', 'unless.0.pattern']);
  expect(ruleFaults(rule('a'), ['b']).size).toBe(0);
});

test.each([
  [{ key: 'j', code: 'KeyJ', ctrlKey: true, altKey: true }, 'linux', 'Control+Alt+J'],
  [{ key: '∆', code: 'KeyJ', altKey: true, metaKey: true }, 'darwin', 'Alt+Command+J'],
  [{ key: 'a', code: 'KeyQ', metaKey: true }, 'linux', 'Super+A'],
  [{ key: '!', code: 'Digit1', ctrlKey: true, shiftKey: true }, 'linux', 'Control+Shift+1'],
  [{ key: ' ', code: 'Space', altKey: true }, 'linux', 'Alt+Space'],
  [{ key: 'F9', code: 'F9' }, 'linux', 'F9'],
  [{ key: 'Control', code: 'ControlLeft', ctrlKey: true }, 'linux', null],
])('the press %j on %s is the shortcut %j', (press, platform, expected) => {
  expect(acceleratorOf(press, platform)).toBe(expected);
});

function refuses(platform, combination: string, key = combination.split('+').at(-1)) {
  const [ctrlKey, altKey, shiftKey, metaKey] = ['Ctrl', 'Alt', 'Shift', 'Meta'].map((name) =>
    combination.includes(name),
  );
  const code = combination.split('+').at(-1).replace(/^.$/, 'Key$&');
  return refusalOf({ key, code, ctrlKey, altKey, shiftKey, metaKey }, platform) !== null;
}

test.each([
  ['linux', 'J Shift+J Ctrl+C Ctrl+Shift+V Alt+B Alt+F4 F5 Ctrl+ArrowLeft Ctrl+Alt+T Ctrl+Alt+F2'],
  ['darwin', 'Meta+C Meta+Shift+Z Alt+E Ctrl+A Meta+Space Ctrl+Meta+Q Alt+Meta+H'],
  ['win32', 'Ctrl+Z Alt+Space Ctrl+Shift+T F2'],
])('a shortcut on %s is none of the everyday keys %s', (platform, combinations) => {
  expect(combinations.split(' ').filter((one) => !refuses(platform, one))).toEqual([]);
});

test('a shortcut may have two modifiers, Super or a spare key, unless it types', () => {
  const spare = ['Ctrl+Alt+J', 'Ctrl+Alt+Shift+K', 'Meta+J', 'F13'];
  expect(spare.filter((one) => refuses('linux', one))).toEqual([]);
  expect([refuses('win32', 'Ctrl+Alt+Q'), refuses('win32', 'Ctrl+Alt+Q', '@')]).toEqual([
    false,
    true,
  ]);
});

test('a shortcut is shown as its platform writes it', () => {
  expect(keyCaps('Control+Alt+J', 'darwin')).toEqual(['⌃', '⌥', 'J']);
  expect(keyCaps('Control+Alt+J', 'linux')).toEqual(['Ctrl', 'Alt', 'J']);
});
