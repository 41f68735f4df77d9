import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isVisible, score, type Sample } from './corpus';
import { DECORATIONS } from './decorations';
import { SAMPLES } from './screens';

const SEED = 20261230;
const RECORDED_KINDS = [...new Set(SAMPLES.map(({ agent }) => agent))];
const RUNS_FOR_EACH_SCREEN = 2;

function essentials(sample: Sample) {
  const { state, dialog, question, interrupted } = score(sample).verdict;
  return { state, dialog, interrupted, options: question?.options.length };
}

test.each(RECORDED_KINDS)(
  'a screen of %s keeps its verdict when it is decorated, padded, wrapped and resized',
  (id) => {
    const visible = SAMPLES.filter((sample) => sample.agent === id && isVisible(sample));
    // Under a menu, or while text streams, the title can be the only sign of work.
    const samples = visible.filter((sample) => !score(sample).verdict.rule?.startsWith('title-'));
    expect(samples.length / visible.length).toBeGreaterThan(0.8);

    const some = fc.tuple(...DECORATIONS.map((each) => fc.option(each, { freq: 2 })));
    const property = fc.property(fc.nat(samples.length - 1), some, (index, chosen) => {
      const decorations = chosen.filter((each) => each !== null);
      const sample = samples[index];
      const changed = decorations.reduce((result, { apply }) => apply(result), sample);
      const what = [sample.name, ...decorations.map(({ name }) => name)].join(', ');
      expect(essentials(changed), what).toEqual(essentials(sample));
      // A text may stop being called complete, but one that is must be the same.
      const [before, after] = [sample, changed].map((each) => score(each).verdict.question);
      if (after?.missing === null) expect(after.text, what).toBe(before.text);
    });
    fc.assert(property, { seed: SEED, numRuns: RUNS_FOR_EACH_SCREEN * samples.length });
  },
);
