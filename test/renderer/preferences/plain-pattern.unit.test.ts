import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern } from '../../../main/model/definition';
import { patternFor, plainTextOf, wordsOf } from '../../../renderer/preferences/plain-pattern';

test('any text gives a pattern that matches it, and that reads back as that text', () => {
  const text = fc.string({ unit: fc.constantFrom(...'\\^$.*+?()[]{}|/- Azd2é😀') });
  const property = fc.property(text, (typed) => {
    expect(compilePattern(patternFor(typed)).test(typed)).toBe(true);
    expect(plainTextOf(patternFor(typed))).toBe(typed);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each(['a.c', '\\d', '\\Astart', 'y|n', 'end\\'])('%s is not plain text', (pattern) => {
  expect(plainTextOf(pattern)).toBeNull();
});

test('a picked line loses its frame, its cursor and its padding', () => {
  expect(wordsOf('│ ❯ 1. Yes    (y)   │')).toBe('1. Yes (y)');
});
