// Prepares what `capture-pane -e` prints for a preview. Pure.
import type { Span } from '../model/details';
import { parseStyled } from '../model/styled-text';

/** Control characters, and those that change the direction of the text after them. */
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** The lines, without the blank ones at the end. */
export function spansOf(styled: string): Span[][] {
  const lines = parseStyled(styled).map((spans) =>
    spans
      .map((span) => ({ ...span, text: span.text.replace(UNPRINTABLE, '') }))
      .filter(({ text }) => text !== ''),
  );
  const isBlank = (spans: Span[]): boolean => spans.every(({ text }) => text.trim() === '');
  return lines.slice(0, lines.findLastIndex((spans) => !isBlank(spans)) + 1);
}
