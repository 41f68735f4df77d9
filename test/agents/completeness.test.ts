// What makes a request complete, and what tells it from another.
import { describe, expect, test } from 'vitest';
import { classify, resolveKinds } from '../../main/agents';
import type { Rule } from '../../main/model/definition';
import { kindNamed } from './corpus';
import { boxed, recorded, sample } from './screens';

function ask(kind: string, lines: string[], columns = 80, rules: Rule[] = []) {
  const kinds = resolveKinds({ [kind]: { rules } });
  const screen = { text: lines.join('\n'), title: '', size: `${columns}x100` };
  return classify(kindNamed(kind, kinds), screen).question;
}

function edited(name: string, from: string | RegExp, to: string) {
  const { agent, screen, cols } = sample(name);
  const changed = screen.replace(from, to);
  expect(changed).not.toBe(screen);
  return ask(agent, [changed], cols);
}

describe('an approval that is no known permission', () => {
  const AIDER = "Run shell command? (Y)es/(N)o/(D)on't ask again [Yes]:";
  const RULE = '─'.repeat(80);
  const OWN = { id: 'mine', state: 'blocked', region: 'screen' } as const;
  const pointed = ['❯ Go', '  Stop'];
  const numbered = (cursor: string) => [`${cursor} 1. Yes`, '  2. No'];

  test.each<[string, string, (command: string) => string[], Rule[]?]>([
    ['a confirmation', 'aider', (command) => ['Try this.', '', command, AIDER]],
    ['a choice', 'generic', (command) => ['$ tool', '', command, '', 'Run it?', ...numbered('❯')]],
    ['a choice', 'claude', (command) => [RULE, ` ${command}`, ' Run it?', ...numbered(' ❯')]],
    [
      'a choice',
      'codex',
      (command) => [`  ${command}`, '', '  Would you like to go on?', '', ...numbered('›')],
    ],
    ['a choice', 'gemini', (command) => boxed(command, 'Run it?', ...numbered('●'))],
    ['a choice', 'copilot', (command) => [RULE, command, 'Run it?', ...numbered('❯'), RULE]],
    [
      "an extension's dialog",
      'pi',
      (command) => [RULE, ` ${command}`, '', ' → Yes', '   No', '', ' ↑↓ navigate  enter select'],
    ],
    [
      'a command under the question',
      'crush',
      (command) => boxed('Permission Required', '', command, '', 'Allow  Allow for Session  Deny'),
    ],
    [
      "a user's rule that captures the question",
      'generic',
      (command) => [command, 'Ship it', ...pointed],
      [{ ...OWN, pattern: '(?<question>Ship it)' }],
    ],
    [
      "a user's rule that captures nothing",
      'generic',
      (command) => [command, '', 'Ship it', ...pointed],
      [{ ...OWN, pattern: 'Ship it' }],
    ],
  ])('%s of %s has its command, and is not complete', (_, kind, screen, rules) => {
    const [harmless, harmful] = ['ls -l', 'rm -rf src'].map((command) =>
      ask(kind, screen(command), 80, rules),
    );
    expect(harmful.text).toContain('rm -rf src');
    expect(harmful.missing).toBe('unchecked');
    expect(harmful.identity).not.toBe(harmless.identity);
  });

  test('keeps its identity when the conversation above it scrolls away', () => {
    const asked = ['', 'rm -rf src', AIDER];
    expect(ask('aider', ['Try this.', ...asked])).toEqual(ask('aider', asked));
  });

  test('is cut if its paragraph runs off the top of the screen', () => {
    const steps = Array.from({ length: 20 }, (_, at) => `touch ${at}`);
    expect(ask('aider', [...steps, AIDER]).missing).toBe('part');
  });

  test('with no options is told from the next by the lines above it', () => {
    const [one, other] = ['a', 'b'].map((file) => ask('shell', [`rm ${file}`, 'Go on? [y/N]']));
    expect(one.text).toBe('Go on? [y/N]');
    expect(one.identity).not.toBe(other.identity);
  });
});

test.each([
  ['ends in a continuation', `${'word '.repeat(14)}\n       and more`],
  ['ends in a full row', 'x'.repeat(73)],
])('a Codex preview that %s is cut', (_, line) => {
  const question = edited('codex/approval-patch.80x24', 'A small web shop with a cart.', line);
  expect(question.missing).toBe('part');
});

test('cut requests of opencode are told apart by the call above the dialog', () => {
  const name = 'opencode/rig-request-ten-lines.80x24';
  const { text, identity } = recorded(name).question;
  const other = edited(name, 'rm -rf src', 'touch step-9');
  expect(other.text).toBe(text);
  expect(other.identity).not.toBe(identity);
});

describe('a path in prose', () => {
  const PATH = '~/git/a_very_long_path/that_goes_on/and_on/for_ever';
  const bash = (columns: number, ...below: string[]) => {
    const [top, rule] = ['─'.repeat(columns), '╌'.repeat(columns)];
    const options = [' Do you want to proceed?', ' ❯ 1. Yes', '   2. No'];
    return ask('claude', [top, ' Bash command', rule, ' ls', rule, ...below, ...options], columns);
  };

  test.each([
    ['at the edge', [` Runs in ${PATH.slice(0, 35)}`, ` ${PATH.slice(35)}`]],
    ['on a row of its own', [' Runs in', ` ${PATH.slice(0, 43)}`, ` ${PATH.slice(43)}`]],
    ['after a slash', [` Runs in ${PATH.slice(0, 36)}`, ` ${PATH.slice(36)}`]],
  ])('that is broken %s reads as in a wide pane, but may not be exact', (_, rows) => {
    const wide = bash(120, ` Runs in ${PATH}`);
    expect(wide.missing).toBeNull();
    expect(bash(45, ...rows)).toEqual({ ...wide, missing: 'spacing' });
  });

  test('that is wrapped between words stays complete', () => {
    const path = PATH.slice(0, 40);
    expect(bash(45, ' Runs in', ` ${path}`)).toEqual(bash(120, ` Runs in ${path}`));
  });
});

describe("Claude's edit", () => {
  const edit = (diff: string[], file = ['cart.js?']) => {
    const [top, rule] = ['─'.repeat(80), '╌'.repeat(80)];
    const question = ` Do you want to make this edit to ${file.join('\n ')}`;
    const rows = [top, ' Edit file', rule, ...diff, rule, question, ' ❯ 1. Yes', '   2. No'];
    return ask('claude', rows);
  };
  const FULL = ' 12 +'.padEnd(79, 'x');

  test('is complete if a full row is followed by a numbered one', () => {
    expect(edit([' 12 -a', FULL, ' 13  }']).missing).toBeNull();
  });

  test.each(['    +more', '     13 more'])('may not be exact if it is followed by "%s"', (row) => {
    expect(edit([' 12 -a', FULL, row, ' 13  }']).missing).toBe('spacing');
  });

  test('is complete however long, if it is all on the screen', () => {
    const { text, missing } = edit(Array.from({ length: 80 }, (_, at) => ` ${at + 10} +x`));
    expect(missing).toBeNull();
    expect(text).toContain('89 +x');
  });

  test('has no space put into a file name that is broken', () => {
    const { text, missing } = edit([' 1 +a'], ['a'.repeat(45), `${'b'.repeat(45)}.js?`]);
    expect(text).toContain('ab');
    expect(missing).toBe('spacing');
  });
});

describe("what Gemini's header adds to a command", () => {
  const NAME = 'gemini/rig-request-short.80x24';
  const withHeader = (words: string) =>
    edited(NAME, /\? Shell {2}.*│/, `${`? Shell  ${words}`.padEnd(77)}│`);

  test('is in the text and the identity', () => {
    const { text, identity, missing } = withHeader('rm -rf build [in ../prod]');
    expect(text).toContain('[in ../prod]');
    expect(identity).not.toBe(recorded(NAME).question.identity);
    expect(missing).toBeNull();
  });

  test('is not complete if it is cut short', () => {
    expect(withHeader('rm -rf build [in ../pr…').missing).toBe('unchecked');
  });

  test('does not include its place in the queue', () => {
    expect(withHeader('rm -rf build       1 of 2')).toEqual(recorded(NAME).question);
  });
});
