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
  return before !== '' && before.length + 1 + word.length > width - MARGIN;
}

/** Joins wrapped prose, and drops blank lines. `keep` is a line that is never joined. */
export function unwrapProse(lines: string[], width: number, keep: string): string[] {
  const joined: string[] = [];
  lines.forEach((line, index) => {
    if (line === '') return;
    const continues = line !== keep && isWrapped(lines[index - 1] ?? '', line, width);
    joined.push(continues ? `${joined.pop()} ${line.trim()}` : line.trim());
  });
  return joined;
}

/** `drawn` holds the same lines, ending in the columns where they end on the screen. */
export function blockOf(lines: string[], drawn: string[], columns: number): Block {
  return { lines, room: drawn.map((line) => columns - widthOf(line)) };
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
