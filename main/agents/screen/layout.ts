// Finds the input box, the dialog and the latest entry, always from the bottom up, so that
// nothing higher on the screen can pass for them.
import type { InputShape, Layout } from '../definition';
import { indentOf, Lines, type Span } from './lines';
import { plainPattern } from './patterns';

const FOOTER_LINES = 6;
const DRAFT_LINES = 40;
/** Mode lines may stand between the upper border and a prompt that has no lower one. */
const HEADER_LINES = 5;
const SIDEBAR_SIGN_LINES = 3;
const MARGIN_COLUMNS = 16;
const PARAGRAPH = String.raw`(?<=\n\n|(?<![^])).`;
const CLOSING_RULE = /^─* \S.* ─+$/;
const BOX_BOTTOM = /^ *[╰└]─/;

export interface Dialog extends Span {
  /** Without a top in view it may as well be the conversation, with no input box drawn. */
  hasTop: boolean;
}

export function entryPattern(layout: Layout): string {
  return layout.entry ?? PARAGRAPH;
}

export function withoutMargin(lines: Lines, { margin, marginEnd }: Layout): Lines {
  if (margin === undefined) return lines;
  const pattern = plainPattern(`(?:${margin})$`);
  const trim = (line: string): string =>
    line.slice(0, -MARGIN_COLUMNS) + line.slice(-MARGIN_COLUMNS).replace(pattern, '');
  const end = lines.findLast({ start: 0, end: lines.count }, marginEnd);
  return new Lines(
    lines.all.map((line, at) => (end >= 0 && at > end ? line : trim(line))).join('\n'),
  );
}

/** A rule under a dialog, which may carry the conversation's name, is no part of it and not its top. */
export function withoutClosingRule(lines: Lines): Lines {
  if (!CLOSING_RULE.test(lines.at(lines.count - 1))) return lines;
  return new Lines(lines.all.slice(0, -1).join('\n'));
}

export function withoutSidebar(lines: Lines, layout: Layout): Lines {
  const bottom = { start: lines.count - SIDEBAR_SIGN_LINES, end: lines.count };
  const column = lines.match(lines.findLast(bottom, layout.sidebar), layout.sidebar)?.length;
  if (column === undefined) return lines;
  return new Lines(lines.all.map((line) => line.slice(0, column)).join('\n'));
}

/** The first line of the box whose last line is given, or -1. */
function inputStart(lines: Lines, shape: InputShape, last: number): number {
  if (shape.top === undefined) {
    let start = last;
    while (shape.bottom !== undefined && lines.is(start - 1, shape.prompt)) start--;
    return start;
  }
  if (shape.bottom === undefined) {
    return lines.findLast({ start: last - HEADER_LINES, end: last }, shape.top);
  }
  const top = lines.findLast({ start: last - DRAFT_LINES, end: last }, shape.top);
  return top >= 0 && lines.is(top + 1, shape.prompt) ? top : -1;
}

function findShape(lines: Lines, layout: Layout, shape: InputShape): Span | null {
  let room = shape.footerLines ?? FOOTER_LINES;
  for (let last = lines.count - 1; last >= 0 && room >= 0; last--) {
    if (lines.at(last) === '') continue;
    const isSign = lines.is(last, layout.dialogSign);
    if (lines.is(last, shape.bottom ?? shape.prompt)) {
      const start = inputStart(lines, shape, last);
      const isBare = shape.top === undefined && shape.bottom === undefined;
      if (start >= 0 && !(isBare && isSign)) return { start, end: last + 1 };
      if (shape.bottom !== undefined) return null;
    }
    if (isSign) return null;
    room--;
  }
  return null;
}

export function findInput(lines: Lines, layout: Layout): Span | null {
  for (const shape of layout.inputs ?? []) {
    const input = findShape(lines, layout, shape);
    if (input !== null) return input;
  }
  return null;
}

/** The dialog that ends at `end`. Where nothing marks its top, it follows the latest entry. */
export function findDialog(lines: Lines, layout: Layout, end: number): Dialog {
  const last = lines.at(end - 1);
  if (BOX_BOTTOM.test(last)) {
    const top = lines.findLast({ start: 0, end }, ` {${Math.min(indentOf(last), 40)}}[╭┌]`);
    return { start: Math.max(top, 0), end, hasTop: top >= 0 };
  }
  for (let index = end - 1; index >= 0; index--) {
    if (lines.is(index, layout.dialogTop)) return { start: index, end, hasTop: true };
    if (lines.is(index, layout.entry)) {
      const gap = lines.all.indexOf('', index);
      return { start: gap >= 0 && gap < end ? gap : index + 1, end, hasTop: false };
    }
  }
  return { start: 0, end, hasTop: false };
}

/** The last entry above `end`, without its asides. It starts at 0 if its head is out of view. */
export function findEntry(lines: Lines, layout: Layout, end: number): Span {
  const head = entryPattern(layout);
  let start = end - 1;
  for (; start >= 0; start--) {
    if (lines.at(start) === '') continue;
    if (lines.is(start, layout.aside)) end = start;
    else if (lines.is(start, head)) break;
  }
  while (end > 0 && lines.at(end - 1) === '') end--;
  return { start: Math.max(start, 0), end };
}

const BORDER = /^[\s─━═╌┄▔▁▀▄╭╮╰╯┌┐└┘├┤┬┴╹…]*$/u;
const TITLED_BORDER = /^\s*[╭┌]─+|─+[╮┐]$/gu;
const LEFT_EDGE = /^(?:\s*[│┃▌])+/u;

/** The line with its frame blanked out, so that columns keep their places. */
export function unframe(line: string): string {
  let inner = line.replace(LEFT_EDGE, (edge) => ' '.repeat(edge.length));
  while (inner.endsWith('│') || inner.endsWith('┃')) inner = inner.slice(0, -1).trimEnd();
  if (BORDER.test(inner)) return '';
  return inner.endsWith('╮') ? inner.replace(TITLED_BORDER, '').trimEnd() : inner;
}
