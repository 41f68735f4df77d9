// Cuts off a panel that stands to the right of the conversation, from the first line down.
import widthOf from 'fast-string-width';
import type { Layout } from '../definition';
import { Lines } from './lines';

/** For a glyph whose width the agent counts in another way. */
const SLACK = 2;

export interface BesidePanel {
  lines: Lines;
  /** The width that is left, if the panel reaches the last line and so narrows a dialog too. */
  columns: number | null;
}

function edgeOf(line: string, column: number): number | undefined {
  return [...line.matchAll(/│/g)].findLast(
    ({ index }) => Math.abs(widthOf(line.slice(0, index)) - column) <= SLACK,
  )?.index;
}

/** Its edge is unbroken, so text that only looks like a panel takes nothing from a dialog below. */
export function withoutPanel(lines: Lines, { panel }: Layout): BesidePanel {
  const first = lines.match(0, panel);
  if (first === null) return { lines, columns: null };
  const column = widthOf(first);
  const edges = lines.all.map((line) => edgeOf(line, column));
  const end = edges.includes(undefined) ? edges.indexOf(undefined) : lines.count;
  const cut = lines.all.map((line, at) => (at < end ? line.slice(0, edges[at]) : line));
  return { lines: new Lines(cut.join('\n')), columns: end === lines.count ? column : null };
}
