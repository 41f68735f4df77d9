import { describe, expect, test } from 'vitest';
import { classify, explain, kindFaults, recordingSchema, resolveKinds } from '../../main/agents';
import { SlowRuleError, summarizeKinds } from '../../main/agents';
import { compilePattern, ruleSchema } from '../../main/model/definition';
import { describeFault } from '../../main/model/settings';
import { kindNamed } from './corpus';
import { BOX } from './screens';

const RULE = { id: 'mine', state: 'blocked', region: 'status', pattern: 'Deploy now' };
const SCREEN = { text: ['● Deploy now?', ...BOX].join('\n'), title: '' };
const kindWith = (settings, id = 'claude') => kindNamed(id, resolveKinds({ [id]: settings }));

describe('a pattern', () => {
  test('matches across a wrapped line and in any case', () => {
    expect('Esc to\n   cancel').toMatch(compilePattern('esc to cancel'));
  });

  test('keeps a space that is counted or in a class', () => {
    expect('a\nb').not.toMatch(compilePattern('a +b|a[ ]b'));
    expect('a  b').toMatch(compilePattern('a {2}b'));
  });

  test('has anchors for the start and the end of the region', () => {
    expect('a\nb').toMatch(compilePattern('\\Aa$\\n^b\\z'));
    expect('a\nb').not.toMatch(compilePattern('\\Ab|a\\z'));
  });

  test.each([
    [{ pattern: '(yes' }, 'pattern: not a valid pattern: unterminated group'],
    [{ pattern: ' ' }, 'pattern: the pattern is empty'],
    [{ pattern: 'a'.repeat(501) }, 'pattern: the pattern is longer than 500 characters'],
    [{ pattern: '(((((((a)))))))' }, 'pattern: the pattern nests groups more than 6 deep'],
    [{ unless: [{ region: 'title', pattern: '*' }] }, 'unless.0.pattern: not a valid pattern'],
    [{ region: 'middle' }, 'region: '],
    [{ patern: 'x' }, 'patern'],
  ])('is refused with its reason: %j', (change, reason) => {
    expect(describeFault(ruleSchema.safeParse({ ...RULE, ...change }).error)).toContain(reason);
  });
});

test('every built-in rule is one that a user could have written, with an id of its own', () => {
  for (const { rules } of resolveKinds({})
    .flatMap(({ ruleSets }) => ruleSets)
    .flatMap((set) => [set, ...set.modes])) {
    for (const rule of rules) expect(ruleSchema.parse(rule)).toEqual(rule);
    expect(new Set(rules.map(({ id }) => id)).size).toBe(rules.length);
  }
});

describe("a user's rule", () => {
  test('is tried before the built-in ones', () => {
    expect(classify(kindWith({ rules: [RULE] }), SCREEN)).toMatchObject({
      state: 'blocked',
      rule: 'mine',
      evidence: ['● Deploy now?'],
    });
  });

  test.each([
    [{}, 'other'],
    [{ reason: 'Permission' }, 'permission'],
    [{ reason: 'Question' }, 'other'],
    [{ reason: 'Permission', dialog: 'question' }, 'question'],
    [{ id: 'permission', reason: 'Erlaubnis' }, 'permission'],
    [{ id: 'plan' }, 'plan'],
    [{ id: 'permission', state: 'idle' }, null],
  ])('with %j has the dialog type %s', (change, dialog) => {
    expect(classify(kindWith({ rules: [{ ...RULE, ...change }] }), SCREEN).dialog).toBe(dialog);
  });

  test('takes the place of the built-in rule that has its id', () => {
    const kind = kindWith({ rules: [{ ...RULE, id: 'prompt' }] });
    const ids = (each) => explain(each, SCREEN).tried.map(({ rule }) => rule);
    expect(ids(kind)).toEqual(ids(kindNamed('claude')));
    expect(classify(kind, SCREEN).state).toBe('blocked');
  });

  test('can be switched off, as a built-in one can', () => {
    const kind = kindWith({ rules: [RULE], disabledRules: ['mine', 'prompt'] });
    expect(classify(kind, SCREEN)).toMatchObject({ state: 'unknown', rule: null });
  });

  test('fills the verdict from its named groups', () => {
    const pattern = '(?<question>Deploy now\\?) (?<options>Go  +Wait)';
    const kind = kindWith({ rules: [{ ...RULE, region: 'screen', pattern }] }, 'deployer');
    expect(classify(kind, { text: 'Deploy now?\nGo   Wait', title: '' }).question).toMatchObject({
      text: 'Deploy now?',
      options: ['Go', 'Wait'],
    });
  });

  test('says why it did not match', () => {
    const rules = [
      { ...RULE, id: 'a', region: 'dialog' },
      { ...RULE, id: 'b', pattern: 'Roll back' },
      { ...RULE, id: 'c', unless: [{ region: 'input', pattern: '❯' }] },
      { ...RULE, id: 'd', output: 'changing' },
    ];
    const notes = explain(kindWith({ rules }), SCREEN).tried.map(({ note }) => note);
    expect(notes.slice(0, 4)).toEqual([
      'no dialog',
      'not in the status',
      'ruled out by the input',
      'the output is quiet',
    ]);
  });

  test('is cut off if it is slow', () => {
    const kind = kindWith({ rules: [{ ...RULE, pattern: '(a+)+b' }] });
    const screen = { text: ['a'.repeat(80), ...BOX].join('\n'), title: '' };
    expect(() => classify(kind, screen)).toThrow(new SlowRuleError('claude', 'mine'));
    const { verdict, tried } = explain(kind, screen);
    expect(tried[0]).toMatchObject({ matched: false, note: expect.stringContaining('too slow') });
    expect(verdict.state).toBe('idle');
  });
});

describe('a kind that the user adds', () => {
  test.each([
    [{ processNames: ['make'] }, 'generic'],
    [{ processNames: ['zsh'] }, 'shell'],
    [{ processNames: ['/opt/bin/codex'] }, 'codex'],
    [{ processNames: ['codex'], detector: 'generic' }, 'generic'],
    [{ processNames: ['cc'], detector: 'claude' }, 'claude'],
  ])('with %j uses the rules of %s', (settings, source) => {
    expect(kindWith(settings, 'own').ruleSets).toEqual(kindNamed(source).ruleSets);
  });

  test('is listed after the built-in kinds, with those that are switched off', () => {
    const summaries = summarizeKinds({ own: { label: 'Own' }, codex: { enabled: false } });
    expect(summaries.at(-1)).toMatchObject({ label: 'Own', builtIn: false, verification: null });
    expect(summaries.find(({ id }) => id === 'codex')?.enabled).toBe(false);
  });

  test('has its faults named', () => {
    expect(kindFaults({ own: { detector: 'claude' } })).toEqual([]);
    expect(kindFaults({ own: { detector: 'clod', rules: [RULE, RULE] } })).toEqual([
      expect.stringContaining('there is no detector "clod"'),
      expect.stringContaining('two rules have the id "mine"'),
    ]);
  });
});

test('a recording needs no format, and one of a later format is refused', () => {
  const recording = { agent: 'claude', state: 'idle', screen: '' };
  expect(recordingSchema.parse(recording).title).toBe('');
  const { error } = recordingSchema.safeParse({ ...recording, format: 2 });
  expect(describeFault(error)).toContain('newer Panelight');
});
