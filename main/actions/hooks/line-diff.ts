import type { HookChange } from '../../model/conversations';

type Line = HookChange['diff'][number];

const CONTEXT = 2;
const MAX_CELLS = 4_000_000;

/** The lines that differ, with a few of those around them. */
export function lineDiff(before: string, after: string): Line[] {
  const linesOf = (text: string): string[] => (text === '' ? [] : text.trimEnd().split(/\r?\n/));
  const [a, b] = [linesOf(before), linesOf(after)];
  let [head, tail] = [0, 0];
  const most = Math.min(a.length, b.length);
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const same = (text: string): Line => ({ change: 'same', text });
  const all = [
    ...a.slice(0, head).map(same),
    ...compare(a.slice(head, a.length - tail), b.slice(head, b.length - tail)),
    ...a.slice(a.length - tail).map(same),
  ];
  const shown = all.map((_, at) =>
    all.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(({ change }) => change !== 'same'),
  );
  return all
    .flatMap((line, at): Line[] =>
      shown[at] ? [line] : shown[at - 1] || shown[at + 1] ? [{ change: 'gap', text: '' }] : [],
    )
    .filter((line, at, kept) => line.change !== 'gap' || kept[at - 1]?.change !== 'gap');
}

/** By the longest common subsequence. Past its limit, all lines count as replaced. */
function compare(a: string[], b: string[]): Line[] {
  const width = b.length + 1;
  const fits = a.length * b.length <= MAX_CELLS;
  const table = new Uint16Array(fits ? (a.length + 1) * width : 0);
  const common = (i: number, j: number): number => table[i * width + j] ?? 0;
  for (let i = a.length - 1; fits && i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      table[i * width + j] =
        a[i] === b[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));
    }
  }
  const lines: Line[] = [];
  for (let [i, j] = [0, 0]; i < a.length || j < b.length;) {
    const isSame = a[i] === b[j];
    const isRemoved = !isSame && i < a.length && common(i + 1, j) >= common(i, j + 1);
    const change = isSame ? 'same' : isRemoved ? 'removed' : 'added';
    lines.push({ change, text: (isRemoved ? a[i] : b[j]) ?? '' });
    if (change !== 'added') i++;
    if (change !== 'removed') j++;
  }
  return lines;
}
