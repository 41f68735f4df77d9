import { structuredPatch } from 'diff';
import type { HookChange } from '../../model/conversations';

type Line = HookChange['diff'][number];

const CONTEXT = 2;
const GAP: Line = { change: 'gap', text: '' };
const CHANGES: Record<string, Line['change']> = { '+': 'added', '-': 'removed' };

/** The lines that differ, with a few of those around them. */
export function lineDiff(before: string, after: string): Line[] {
  const [oldText, newText] = [withPlainLineEnds(before), withPlainLineEnds(after)];
  const { hunks } = structuredPatch('', '', oldText, newText, '', '', { context: CONTEXT });
  const lines = hunks.flatMap(({ oldStart, lines }) => [
    ...(oldStart > 1 ? [GAP] : []),
    ...lines.map((line) => ({ change: CHANGES[line.charAt(0)] ?? 'same', text: line.slice(1) })),
  ]);
  const last = hunks.at(-1);
  const hasMore = last && last.oldStart + last.oldLines < oldText.split('\n').length;
  return hasMore ? [...lines, GAP] : lines;
}

function withPlainLineEnds(text: string): string {
  return text === '' ? '' : `${text.trimEnd().replaceAll('\r\n', '\n')}\n`;
}
