// Measures and cuts text in the columns of a terminal.
import wideWidth from 'fast-string-width';
import { STATE_GLYPHS } from '../model/states';

const NARROW = new RegExp(`^[ -~·…${Object.values(STATE_GLYPHS).join('')}]*$`);
let graphemes: Intl.Segmenter | undefined;

/** The library's tables take long to load, and most text does without them. */
export function stringWidth(text: string): number {
  return NARROW.test(text) ? text.length : wideWidth(text);
}

export function pad(text: string, width: number): string {
  return text + ' '.repeat(width - stringWidth(text));
}

export function fit(text: string, width: number): string {
  if (width === Infinity || stringWidth(text) <= width) return text;
  if (NARROW.test(text)) return `${text.slice(0, width - 1)}…`;
  let [kept, used] = ['', 1];
  for (const { segment } of (graphemes ??= new Intl.Segmenter()).segment(text)) {
    used += stringWidth(segment);
    if (used > width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Breaks a line into rows, and keeps every character. */
export function wrap(line: string, width: number): string[] {
  if (NARROW.test(line)) return line.match(new RegExp(`.{1,${width}}`, 'g')) ?? [''];
  const rows: string[] = [];
  let [row, used] = ['', 0];
  for (const { segment } of (graphemes ??= new Intl.Segmenter()).segment(line)) {
    if (used + stringWidth(segment) > width) {
      rows.push(row);
      [row, used] = ['', 0];
    }
    row += segment;
    used += stringWidth(segment);
  }
  return [...rows, row];
}
