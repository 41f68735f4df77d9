import { layoutPattern } from './patterns';

/** From `start` up to, but without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** The lines of a screen, without trailing spaces or the blank lines at the bottom. */
export class Lines {
  readonly all: string[];
  readonly text: string;
  private readonly offsets: number[] = [];

  constructor(screen: string) {
    this.all = screen
      .replace(/^\uFEFF/, '')
      .replaceAll('\uFE0E', '')
      .replaceAll('\u00A0', ' ')
      .trimEnd()
      .split('\n')
      .map((line) => line.trimEnd());
    this.text = this.all.join('\n');
    let offset = 0;
    for (const line of this.all) {
      this.offsets.push(offset);
      offset += line.length + 1;
    }
  }

  get count(): number {
    return this.all.length;
  }

  at(index: number): string {
    return this.all[index] ?? '';
  }

  /** What a layout pattern matches at the start of a line. */
  match(index: number, source: string | undefined): string | null {
    const offset = this.offsets[index];
    if (source === undefined || offset === undefined) return null;
    const pattern = layoutPattern(source);
    pattern.lastIndex = offset;
    return pattern.exec(this.text)?.[0] ?? null;
  }

  is(index: number, source: string | undefined): boolean {
    return this.match(index, source) !== null;
  }

  /** The last line of a span that matches, or -1. */
  findLast({ start, end }: Span, source: string | undefined): number {
    if (source === undefined) return -1;
    for (let index = end - 1; index >= Math.max(start, 0); index--) {
      if (this.is(index, source)) return index;
    }
    return -1;
  }

  slice({ start, end }: Span): string[] {
    return this.all.slice(start, end);
  }

  textOf({ start, end }: Span): string {
    if (start >= end) return '';
    return this.text.slice(this.offsets[start], this.offsets[end]).trimEnd();
  }
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
