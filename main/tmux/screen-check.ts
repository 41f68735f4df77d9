// Builds tmux formats that check, inside the server, that a pane still shows what was captured. A
// format cannot read a screen, but it can find the first row that holds a given line. Pure.
import { CURSOR, SIZE, type PaneView } from './pane-view';

/** A line of a screen, and the first row that holds it, from 0. */
export interface ExpectedLine {
  line: string;
  row: number;
}

/**
 * Each line costs a search of the whole pane. The last lines are kept, as input is at the bottom.
 */
const MAX_EXPECTED_LINES = 200;

export function expectedLinesOf({ text }: PaneView): ExpectedLine[] {
  const rows = new Map<string, number>();
  for (const [row, whole] of text.split('\n').entries()) {
    const line = whole.replace(/(?<![ \t])[ \t]+$/, '');
    if (line !== '' && !rows.has(line)) rows.set(line, row);
  }
  return [...rows].slice(-MAX_EXPECTED_LINES).map(([line, row]) => ({ line, row }));
}

/** A format that prints the row of each line, counted from 1, or 0 if the line has gone. */
export function searchFor(expected: readonly ExpectedLine[]): string {
  return expected.map(({ line }) => `#{C/r:^${asPattern(line)}$}`).join(' ');
}

/** A format that is true while keys would reach that pane's program. */
export function takesKeys({ pid }: PaneView): string {
  return `#{==:#{pane_pid} #{pane_dead} #{pane_input_off} #{pane_in_mode},${pid} 0 0 0}`;
}

/** A format that is true while `takesKeys` is, and the size, cursor and lines are unchanged. */
export function stillShows(view: PaneView, expected: readonly ExpectedLine[]): string {
  const rows = expected.map(({ row }) => row + 1).join(' ');
  const now = [takesKeys(view), SIZE, CURSOR, searchFor(expected)];
  return `#{==:${now.join(' ')},1 ${view.size} ${view.cursor} ${rows}}`;
}

/** Escapes a line for a regular expression, and then for a format. tmux does not unescape `##[`. */
function asPattern(line: string): string {
  return line.replace(/[\\^[]|[$.*+?(){|]|[#,}]/g, (char) => {
    if ('\\^['.includes(char)) return `\\${char}`;
    return '#,}'.includes(char) ? `[#${char}]` : `[${char}]`;
  });
}
