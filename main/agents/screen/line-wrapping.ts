// A screen does not say where a line was wrapped, so that is judged by what would have fitted.
import widthOf from 'fast-string-width';

/** Padding and a frame take up to this many columns on the right of a dialog. */
const MARGIN = 4;
/** For a glyph whose width the agent counts in another way. */
const SLACK = 2;

/** Lines of code as they are drawn. */
export interface Block {
  /** Without their frame. */
  lines: string[];
  /** How many columns each line has left. */
  room: number[];
}

export function widest(lines: string[]): number {
  return lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
}

/** Whether the first word of a line would not have fitted on the line before. */
export function isWrapped(before: string, line: string, width: number): boolean {
  const [word = ''] = line.trim().split(' ', 1);
  return before !== '' && widthOf(before) + 1 + widthOf(word) > width - MARGIN;
}

/**
 * Whether the pane may have broken a word between two lines of prose. Some agents break after a
 * hyphen or a slash, and all break a word that is longer than a line.
 */
function splitsWord(before: string, line: string, width: number): boolean {
  if (!isWrapped(before, line, width) || line === '') return false;
  const [start = ''] = line.trim().split(' ', 1);
  const word = before.slice(before.lastIndexOf(' ') + 1) + start;
  const room = width - MARGIN;
  return /\S[-/]$/.test(before) || (widthOf(before) >= room && widthOf(word) > room);
}

/** Whether `unwrapProse` has to guess that a line break stands for nothing, and not for a space. */
export function hasSplitWord(lines: string[], width: number): boolean {
  return lines.some((line, index) => splitsWord(lines[index - 1] ?? '', line, width));
}

/** Joins wrapped prose, and drops blank lines. `keep` is a line that is never joined. */
export function unwrapProse(lines: string[], width: number, keep: string): string[] {
  const joined: string[] = [];
  lines.forEach((line, index) => {
    if (line === '') return;
    const before = lines[index - 1] ?? '';
    const continues = line !== keep && isWrapped(before, line, width);
    const gap = splitsWord(before, line, width) ? '' : ' ';
    joined.push(continues ? `${joined.pop()}${gap}${line.trim()}` : line.trim());
  });
  return joined;
}

/** `drawn` holds the same lines, ending in the columns where they end on the screen. */
export function blockOf(lines: string[], drawn: string[], columns: number): Block {
  return { lines, room: drawn.map((line) => columns - widthOf(line)) };
}

/** A row of a diff that has its own number in the gutter starts a line, however full the last is. */
export function withNumberedRows({ lines, room }: Block): Block {
  const numberEnds = lines.map((line) => /^ *\d+(?= |$)/.exec(line)?.[0].length ?? Infinity);
  const gutter = Math.min(...numberEnds);
  const hasGutter = gutter < Infinity && numberEnds.filter((end) => end === gutter).length > 1;
  if (!hasGutter) return { lines, room };
  return { lines, room: room.map((left, at) => (numberEnds[at + 1] === gutter ? Infinity : left)) };
}

function continues({ lines, room }: Block, index: number, slack: number): boolean {
  const [word] = /^ *\S+/.exec(lines[index] ?? '') ?? [];
  if (word === undefined || !lines[index - 1]) return false;
  return 1 + widthOf(word) + slack > (room[index - 1] ?? Infinity);
}

/** Whether any of its line breaks may be the pane's own. */
export function mayBeWrapped(block: Block): boolean {
  return block.lines.some((_, index) => continues(block, index, SLACK));
}

/** The likeliest text before wrapping, so that it reads the same at most widths. */
export function unwrapCode(block: Block): string {
  const parts = block.lines.map((line, index) => {
    if (!continues(block, index, 0)) return `\n${line}`;
    const isMidWord = (block.room[index - 1] ?? 0) <= 0 && !line.startsWith(' ');
    return isMidWord ? line : ` ${line.trimStart()}`;
  });
  return parts.join('').slice(1);
}
