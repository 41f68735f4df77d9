// Reads the command, diff or plan of a request, and finds the signs that a part is not on the screen.
import type { PermissionShape } from '../definition';
import { unframe } from '../screen/layout';
import { indentOf } from '../screen/lines';
import type { ScreenRegions } from '../screen/regions';
import { linePattern, plainPattern } from '../screen/patterns';
import { blockOf, widest, withNumberedRows, type Block } from '../screen/line-wrapping';

/** A line that stands for a part of the request that is out of view. */
export const CUT = '…';
export const HIDDEN_LINES = /^\s*(?:\.\.\. .*hidden.*|\[… \d+ lines?\].*)$/u;
export const MORE_LINES = /^\s*[↑↓] \d+ more lines?/u;
/** Scroll marks and spinners, which change while the question does not. */
export const MOVING = /^\s*(?:[▲▼↑↓]|[\u2801-\u28FF] .*|[↑↓] \d+ more.*)$/u;

/** A screen with fewer lines has not filled its pane, and so has not scrolled. */
const MIN_HEIGHT = 8;
/** Where the frame of a dialog is not known, it may take this many columns on the right. */
const WIDEST_MARGIN = 8;
const DIFF_ROW = /^ +\d+ [ +-]/;
const SCROLL_ARROW = /(?:^|\s\s)([↑↓])$/u;

/** A dialog of a known shape, in its parts. */
export interface Permission {
  above: string[];
  body: Block;
  below: string[];
  header: string[];
  echo: string;
  isCut: boolean;
}

/** Whether the dialog runs off the top of the screen. */
export function lacksTop(page: ScreenRegions): boolean {
  const { dialog, layout, lines } = page;
  const marksTop = layout.dialogTop !== undefined || /^ *[╰└]─/.test(lines.at(lines.count - 1));
  return marksTop && dialog?.hasTop === false && dialog.start === 0 && mayHaveScrolled(page);
}

export function mayHaveScrolled({ lines }: ScreenRegions): boolean {
  return lines.count >= MIN_HEIGHT;
}

export function findPermission(page: ScreenRegions, shapes: PermissionShape[]): Permission | null {
  for (const { pattern, frame, margin, cut } of shapes) {
    const found = linePattern(pattern).exec(page.lines.text);
    if (found === null) continue;
    const { above = '', body = '', below = '', header = '', echo = '' } = found.groups ?? {};
    const edges = new RegExp(frame, 'gu');
    const rows = body.split('\n');
    const lines = rows.map((row) => row.replace(edges, ''));
    const drawn = rows.map((row) => row.replace(edges, (edge, at: number) => (at ? '' : edge)));
    const count = lines.findLastIndex(Boolean) + 1;
    return {
      above: above.split('\n').map(unframe),
      body: blockOf(lines.slice(0, count), drawn, page.columns - margin),
      below: below.split('\n').map(unframe),
      header: header.split('\n').map(unframe),
      echo: echo.trim(),
      isCut: cut !== undefined && linePattern(cut).test(found[0]),
    };
  }
  return null;
}

/** The lines without blank ones, and without the indentation that they all share. */
export function codeBlock(page: ScreenRegions, all: string[]): Block {
  const drawn = all.filter(Boolean);
  const margin = Math.min(...drawn.filter((line) => line !== CUT).map(indentOf));
  const lines = drawn.map((line) => (line === CUT ? line : line.slice(margin)));
  return blockOf(lines, drawn, page.columns - WIDEST_MARGIN);
}

/** Replaces the line that ends a diff's preview with `CUT`, unless the preview is the whole diff. */
function withPreviewMarked(page: ScreenRegions, detail: string): string[] {
  const { diffPreviewEnd } = page.layout;
  if (diffPreviewEnd === undefined) return detail.split('\n');
  const [, added, removed] = /\(\+(\d+)\s+-(\d+)\)/.exec(detail) ?? [];
  const shown = detail.match(/^ +\d+ [+-]/gm)?.length ?? 0;
  const startsEveryLine = shown >= Number(added) + Number(removed);
  return detail.split('\n').map((row, at, rows) => {
    if (!plainPattern(`^(?:${diffPreviewEnd})`).test(row)) return row;
    // The preview may have stopped in the middle of a wrapped line.
    const last = rows[at - 1] ?? '';
    const endsLastLine = DIFF_ROW.test(last) && widest([last]) < page.columns - WIDEST_MARGIN;
    return startsEveryLine && endsLastLine ? '' : CUT;
  });
}

/** The diff or plan that a rule has caught. */
export function readDetail(page: ScreenRegions, detail: string): Block {
  const lines = withPreviewMarked(page, detail).flatMap((drawn) => {
    if (drawn.trim() === CUT) return CUT;
    const line = unframe(drawn).replace(HIDDEN_LINES, CUT);
    const arrow = SCROLL_ARROW.exec(line)?.[1];
    if (arrow === undefined) return line;
    const rest = unframe(line.slice(0, -1).trimEnd());
    return arrow === '↑' ? [CUT, rest] : [rest, CUT];
  });
  return withNumberedRows(codeBlock(page, lines));
}
