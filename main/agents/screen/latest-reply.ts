// Reads the last thing that the agent said.
import { entryPattern, findEntry } from './layout';
import { oneLine } from './lines';
import type { ScreenRegions } from './regions';

const SUMMARY_LENGTH = 160;
/** How far back to look, past tool calls and notices. */
const ENTRIES = 6;
const LIST_ITEM = /^\s*(?:\d+[.)]|[-*•])\s/u;
const SENTENCE_END = /(?<=[.!?:])\s+(?=\p{Lu})|(?<=[。？！])/u;

/** The paragraphs of the agent's latest reply to the person's latest request. */
export function latestReply(page: ScreenRegions): string[] {
  const { lines, layout } = page;
  if (layout.reply === undefined) return [];
  let entry = page.entry;
  for (let seen = 0; seen < ENTRIES && entry.end > 0; seen++) {
    if (lines.is(entry.start, layout.request)) break;
    const isHeadless = !lines.is(entry.start, entryPattern(layout));
    const marker = isHeadless && seen <= 1 ? '' : lines.match(entry.start, layout.reply);
    if (marker !== null) {
      const paragraphs = lines
        .textOf(entry)
        .slice(marker.length)
        .split(/\n{2,}/);
      // With its head out of view, the first paragraph may be the end of anything.
      return (isHeadless ? paragraphs.slice(1).slice(-2) : paragraphs).filter((text) =>
        text.trim(),
      );
    }
    entry = findEntry(lines, layout, entry.start);
  }
  return [];
}

export function shorten(text: string): string {
  const line = oneLine(text);
  if (line.length <= SUMMARY_LENGTH) return line;
  return `${[...line]
    .slice(0, SUMMARY_LENGTH - 1)
    .join('')
    .trimEnd()}…`;
}

/** The question with which a reply ends, before any list of choices. */
export function closingQuestion(reply: string[]): string | null {
  const paragraph = reply.findLast((text) => !LIST_ITEM.test(text)) ?? '';
  const lines = paragraph.split('\n');
  const list = lines.findIndex((line) => LIST_ITEM.test(line));
  const prose = oneLine((list < 0 ? lines : lines.slice(0, list)).join(' '));
  if (!/[?？]$/u.test(prose)) return null;
  return shorten(prose.split(SENTENCE_END).findLast(Boolean) ?? prose);
}
