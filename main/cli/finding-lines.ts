import { styleText } from 'node:util';
import type { Finding } from '../model/doctor';
import { oneLine } from '../model/text';

const MARKS = {
  ok: ['green', '✓'],
  skipped: ['dim', '-'],
  warning: ['yellow', '!'],
  failed: ['red', '✗'],
} as const;

/** The message lines up with those under all the other `titles`. */
export function findingLines(
  title: string,
  { status, message, fix }: Finding,
  titles: string[],
  colour: boolean,
): string[] {
  const width = Math.max(...titles.map(({ length }) => length)) + 2;
  const [tone, mark] = MARKS[status];
  return [
    `${colour ? styleText(tone, mark) : mark} ${title.padEnd(width)}${oneLine(message)}`,
    ...(fix === null ? [] : [`${' '.repeat(width + 2)}Fix: ${oneLine(fix)}`]),
  ];
}
