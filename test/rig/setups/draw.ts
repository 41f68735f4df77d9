// Draws set-ups at random, to measure the rules on screens that nobody chose.
import fc from 'fast-check';
import type { Size } from '../pane';
import { SETTINGS } from '.';
import type { Settings } from './setup';

const SIZE = fc.record({
  cols: fc.integer({ min: 60, max: 180 }),
  rows: fc.integer({ min: 22, max: 55 }),
});

function combinations({ changes, listed }: Settings): fc.Arbitrary<string> {
  const isListed = (parts: string[]) =>
    Object.keys(listed).some((name) => name.split('+').sort().join() === parts.toSorted().join());
  return fc
    .subarray(Object.keys(changes), { minLength: 2, maxLength: 3 })
    .filter(
      (parts) => !isListed(parts) && !parts.some((part) => parts.includes(changes[part].excludes)),
    )
    .map((parts) => parts.join('+'));
}

/** For each kind, `count` pairs or triples of settings that are not listed, each with a size. */
export function drawSetups(seed: number, count: number): { name: string; size: Size }[] {
  const ofKind = (settings: Settings) =>
    fc.uniqueArray(
      fc.record({
        name: combinations(settings).map((name) => `${settings.kind}:${name}`),
        size: SIZE,
      }),
      { minLength: count, maxLength: count, selector: ({ name }) => name },
    );
  const [drawn] = fc.sample(fc.tuple(...SETTINGS.map(ofKind)), {
    seed,
    numRuns: 1,
    unbiased: true,
  });
  return drawn.flat();
}
