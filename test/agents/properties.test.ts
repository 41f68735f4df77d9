import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { classify, explain, progressOf } from '../../main/agents';
import { parseScreen } from '../../main/agents/screen/classify';
import { entryPattern, findEntry } from '../../main/agents/screen/layout';
import { isVisible, kindNamed, KINDS, score, screenOf, type Sample } from './corpus';
import { BOX, SAMPLES } from './screens';

const SEED = 20261225;
const VISIBLE = SAMPLES.filter(isVisible);
const RECORDED_KINDS = [...new Set(VISIBLE.map(({ agent }) => agent))];

const LOOSE_WORDS = [
  'Do you want to proceed?',
  '❯ 1. Yes',
  'esc to interrupt',
  'Overwrite? [y/n]',
  'Error: it failed',
  '✻ Pondering… (3s)',
  ...BOX,
];

/** Anything: random text, tempting words, and whole stretches of the kind's other screens. */
function anyText(samples: Sample[]) {
  const stretch = fc
    .tuple(fc.constantFrom(...samples), fc.nat(30))
    .map(([{ screen }, count]) => screen.trimEnd().split('\n').slice(-count));
  const line = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom(...LOOSE_WORDS));
  return fc.oneof(stretch, fc.array(line, { maxLength: 12 }));
}

/** Lines that speak of the entry above: opencode's close, Gemini's hint, Qwen's spinner in a retry. */
const AFTERWORD = String.raw` +▣| ! Shell awaiting|(?<=↻ Retrying.*\n+) +\.`;

/** opencode draws a prompt and an error alike, so only what stands above tells them apart. */
const TOLD_FROM_ABOVE = 'opencode/rig-interrupted-retry.80x24';

const turnsErrorIntoPrompt = ({ agent, state }: Sample, text: string[]): boolean =>
  agent === 'opencode' && state === 'error' && text.some((line) => line.includes('▣'));

/** Codex may close a turn above its reply, so a prompt or a close put above that tells another story. */
const movesTurn = ({ agent, screen }: Sample, text: string[]): boolean =>
  agent === 'codex' &&
  /^• (?![^]*^ {2}Worked for)/m.test(screen) &&
  text.some((line) => /^[›■✗] |Worked for/.test(line));

/** Claude Code's agent view is no conversation: the heading above a job gives its state. */
const isJobList = (sample: Sample): boolean => /^job-/.test(score(sample).verdict.rule ?? '');

/** The line on which the latest entry starts, or null if that has scrolled out of view. */
function latestEntry(sample: Sample): number | null {
  const { lines, layout, entry } = parseScreen(kindNamed(sample.agent), screenOf(sample)).page;
  const { start } = lines.is(entry.start, AFTERWORD)
    ? findEntry(lines, layout, entry.start)
    : entry;
  return start > 0 && lines.is(start, entryPattern(layout)) ? start : null;
}

describe.each(RECORDED_KINDS)('%s', (id) => {
  const samples = VISIBLE.filter(({ agent }) => agent === id);

  test('text above the latest entry leaves the state unchanged', () => {
    const withEntry = samples.filter(
      (sample) =>
        latestEntry(sample) !== null && sample.name !== TOLD_FROM_ABOVE && !isJobList(sample),
    );
    expect(withEntry.length / samples.length).toBeGreaterThan(0.5);
    const names = fc.constantFrom(...withEntry.keys());
    const property = fc.property(names, anyText(samples), fc.nat(), (index, text, place) => {
      const sample = withEntry[index];
      fc.pre(!turnsErrorIntoPrompt(sample, text));
      fc.pre(!movesTurn(sample, text));
      const lines = sample.screen.split('\n');
      lines.splice(place % (latestEntry(sample) + 1), 0, ...text, '');
      const changed = score({ ...sample, screen: lines.join('\n') });
      expect(changed.read, `${sample.name}, ${changed.verdict.rule}`).toBe(score(sample).read);
    });
    fc.assert(property, { seed: SEED, numRuns: 3000 });
  });

  test('blank lines below, trailing spaces and CRLF leave the whole verdict unchanged', () => {
    const ending = fc.constantFrom('\n', '\r\n', '   \n');
    const property = fc.property(
      fc.constantFrom(...samples),
      fc.nat(200),
      ending,
      (sample, count, end) => {
        const screen = sample.screen.replaceAll('\n', end) + end.repeat(count);
        expect(score({ ...sample, screen }).verdict).toEqual(score(sample).verdict);
      },
    );
    fc.assert(property, { seed: SEED, numRuns: 300 });
  });
});

test('every kind reads any screen, and explain agrees with classify', () => {
  const property = fc.property(fc.constantFrom(...KINDS), anyText(SAMPLES), (kind, lines) => {
    const screen = { text: lines.join('\n'), title: lines[0] ?? '' };
    expect(explain(kind, screen).verdict).toEqual(classify(kind, screen));
    expect(progressOf(kind, screen)).toBeTypeOf('string');
  });
  fc.assert(property, { seed: SEED, numRuns: 1500 });
});
