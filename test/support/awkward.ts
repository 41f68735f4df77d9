// What people put in names, titles and paths that some program would take for more than text.
import fc from 'fast-check';

const PIECES = [
  ...[' ', '"', "'", '\\', ';', '-', '~', '%', '%H', '&', '&lt;', '<b>', '{', '}', '`>ran`'],
  ...['$(>ran)', '$HOME', '#', '#{pid}', '#(>ran)', '#[fg=red]', '\n', '\t', '\x1b[2J', '\x07'],
  ...['😀', 'שלום', '\u202e', '日本', '_'],
];

export const awkward = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
  .map((parts) => parts.join(''));

/** Ten short texts, which between them hold every piece. The first starts with a dash. */
export function awkwardTexts(seed: number) {
  const others = PIECES.filter((piece) => piece !== '-');
  const shuffled = fc.shuffledSubarray(others, { minLength: others.length });
  const pieces = ['-', ...fc.sample(shuffled, { seed, numRuns: 1 })[0]];
  return Array.from({ length: 10 }, (_, at) => `${pieces.slice(at * 3, at * 3 + 3).join('')}${at}`);
}

/** A character that acts on a terminal, or turns the text after it around. */
export const ACTIVE = /(?!\n)[\p{Cc}\u202e]/u;
