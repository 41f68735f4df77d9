// Inputs on which similar tools have gone wrong.
import { expect, test } from 'vitest';
import { identify, identifyByScreen, isRelay } from '../../main/agents';
import { KINDS, screenOf } from './corpus';
import { BOX, pane, read, run, sample } from './screens';

const DIALOG = ['Do you want to proceed?', '❯ 1. Yes', '  2. No', 'Esc to cancel'];

test("Codex's trust question is a dialog under a shell's line and title", () => {
  const lines = [
    '$ codex',
    '> You are in /tmp/p',
    'Do you trust the contents of this directory?',
    '› 1. Yes, continue',
  ];
  expect(read('codex', lines, 'me@box: /tmp/p').state).toBe('blocked');
});

test("Codex's update chooser is a dialog", () => {
  const lines = [
    'Update available! 1.0 -> 1.1',
    '› 1. Update now',
    '2. Skip',
    'Press enter to continue',
  ];
  expect(read('codex', lines)).toMatchObject({
    state: 'blocked',
    question: { text: 'Update available! 1.0 -> 1.1', options: ['Update now', 'Skip'] },
  });
});

test("an MCP form wins over Claude's idle title", () => {
  const lines = ['MCP server "x" requests your input', '❯ Accept  Decline', 'Esc to cancel'];
  expect(read('claude', lines, '✳ demo')).toMatchObject({
    state: 'blocked',
    question: { text: 'MCP server "x" requests your input', options: ['Accept', 'Decline'] },
  });
});

test('a scrolled transcript hides the state, and does not end it', () => {
  const lines = ['● Some earlier prose.', '  More of it.', 'Jump to bottom (ctrl+End) ↓'];
  expect(read('claude', lines, '✳ demo').state).toBe('hidden');
});

test('an offer in a reply is no dialog', () => {
  const lines = ['● Would you like to see the diff? Say yes.', '⏺ Bash(ls)'];
  expect(read('claude', lines).state).not.toBe('blocked');
});

test('Esc ends the work', () => {
  expect(read('claude', ['✻ Pondering… (3s)', ...BOX]).state).toBe('working');
  expect(read('claude', ['⎿ Interrupted · What should Claude do instead?', ...BOX])).toMatchObject({
    state: 'idle',
    interrupted: true,
  });
});

test('a refused permission clears, also if the dialog stays in view', () => {
  expect(read('claude', DIALOG).state).toBe('blocked');
  expect(read('claude', BOX).state).toBe('idle');
  expect(read('claude', [...DIALOG, ...BOX]).state).toBe('idle');
});

test("Cline's prompt is idle, and a screen that fits no rule is not working", () => {
  expect(read('cline', ['❯ Ask anything...']).state).toBe('idle');
  expect(read('cline', ['Something new']).state).toBe('unknown');
});

test("a gap in Droid's spinner is no finished turn", () => {
  expect(read('droid', ['⠋ Press ESC to stop']).state).toBe('working');
  expect(read('droid', ['']).state).toBe('unknown');
});

test('a spinner in the title is work', () => {
  expect(read('claude', BOX, '⠋ x').state).toBe('working');
  expect(read('codex', [''], '⠋ x').state).toBe('working');
});

test('a footer that wraps in a narrow pane is still a dialog’s', () => {
  const lines = ['❯ 1. A', '2. B', 'Enter to select · ↑/↓ to navigate · Esc to', 'cancel'];
  expect(read('claude', lines)).toMatchObject({
    state: 'blocked',
    question: { options: ['A', 'B'] },
  });
});

test('a tall pane that is mostly empty reads as a short one', () => {
  const padding = Array(52).fill('');
  expect(read('claude', [...DIALOG, ...padding]).state).toBe('blocked');
  expect(read('claude', ['● Done.', ...BOX, ...padding]).state).toBe('idle');
});

test.each([
  ['claude', run('/x/claude/versions/2.1.34 999')],
  ['codex', run('/x/bin/codex 999', { name: '.codex-wrapped', executable: '/x/.codex-wrapped' })],
  ['codex', run('node /tmp/x/bin/codex', { name: 'MainThread' })],
])('%s is found behind its wrapper', (kind, process) => {
  expect(identify(pane(process), KINDS)).toMatchObject({ kind: { id: kind }, process });
});

test('Codex inside docker exec is known by its screen', () => {
  const { text } = screenOf(sample('codex/approval-command.80x24'));
  expect(isRelay(pane(run('docker exec -it c bash')))).not.toBeNull();
  expect(identifyByScreen({ text, title: 'box' }, KINDS)?.id).toBe('codex');
});

test('Claude behind ssh is known by its screen', () => {
  expect(isRelay(pane(run('ssh box')))).not.toBeNull();
  expect(identifyByScreen({ text: DIALOG.join('\n'), title: '✳ demo' }, KINDS)?.id).toBe('claude');
});
