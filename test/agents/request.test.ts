import { expect, test } from 'vitest';
import { isRedrawOf, subjectOf } from '../../main/monitor/state/episode';
import { COMMANDS } from '../rig/request-scenes';
import { boxed, read, recorded, sample } from './screens';

const linesOf = (verdict) => verdict.question.text.split('\n');

test.each([
  ['codex/approval-patch', 'Would you like to make the following edits?', 'shop with a cart'],
  ['codex/plan-approval', 'Implement this plan?', 'Round each line'],
  ['claude/plan-approval', 'Would you like to proceed?', 'Migrate the price column'],
  ['claude/inline-permission-write-long', 'Do you want to create big.test.js?', '59 === 59'],
  ['gemini/plan-approval', 'Ready to start implementation?', 'Migrate the price column'],
])('%s gives its diff or plan after the question, at every size', (name, asked, part) => {
  const { agent, screen, title } = sample(`${name}.80x24`);
  const verdict = recorded(`${name}.80x24`);
  expect(linesOf(verdict)[0]).toBe(asked);
  expect(verdict.question.text).toContain(part);
  const another = read(agent, [screen.replace(part, part.replace(/\w/g, 'x'))], title);
  expect(subjectOf(another)).not.toBe(subjectOf(verdict));
  for (const size of ['45x20', '120x40']) {
    expect(isRedrawOf(verdict, recorded(`${name}.${size}`)), size).toBe(true);
  }
});

test("a plan's own list is not taken for its options", () => {
  for (const size of ['45x20', '80x24', '120x40']) {
    expect(recorded(`claude/plan-approval.${size}`).question.options).toEqual([
      'Yes, and use auto mode',
      'Yes, manually approve edits',
      'Tell Claude what to change',
    ]);
  }
});

test("Gemini's edit dialog gives its diff, with the indentation", () => {
  const diff = ['1 - if (a)', '1 +   if (b)'];
  const lines = boxed('? Edit cart.js: a => b', ...diff, 'Apply this change?', '● 1. Allow once');
  expect(linesOf(read('gemini', lines))).toEqual(['Edit cart.js', ...diff]);
});

test.each([
  'claude/permission-bash-long.80x24',
  'claude/inline-permission-write-long.80x24',
  'claude/plan-approval.45x20',
  'codex/approval-patch.45x20',
  'gemini/permission-shell-long.80x24',
  'gemini/plan-approval.45x20',
])('%s marks the part that is out of view', (name) => {
  expect(linesOf(recorded(name))).toContain('…');
});

test.each([
  'claude/permission-bash-long.120x40',
  'claude/plan-approval.80x24',
  'codex/approval-patch.80x24',
  'codex/plan-approval.45x20',
  'codex/login.80x24',
  'gemini/permission-shell-long.120x40',
])('%s is whole, and has no such mark', (name) => {
  expect(linesOf(recorded(name))).not.toContain('…');
});

test.each([
  ['is not above the dialog', '• Edited', '• Ran'],
  ['has more lines than its preview', '(+1 -1)', '(+14 -1)'],
])('a Codex patch whose diff %s is marked as cut', (_, from, to) => {
  const { screen, title } = sample('codex/approval-patch.80x24');
  const verdict = read('codex', [screen.replace(from, to)], title);
  expect(linesOf(verdict).at(-1)).toBe('…');
});

test.each(['claude', 'codex', 'gemini', 'opencode'])(
  'a command of %s is complete only if its text holds all of it, exactly',
  (kind) => {
    for (const { name, command, isComplete } of COMMANDS.filter((one) => !/again/.test(one.name))) {
      const { text, missing } = recorded(`${kind}/rig-request-${name}.80x24`).question;
      if (missing === null || isComplete) expect(text, name).toContain(command);
      if (isComplete) expect(missing, name).toBeNull();
    }
  },
);
