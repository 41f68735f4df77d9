// A bare question such as "Run shell command?" does not say what a yes allows. The lines around it do.
import { unframe } from '../screen/layout';
import type { ScreenRegions } from '../screen/regions';
import { CUT, mayHaveScrolled, MOVING } from './request-body';

/**
 * The lines from the top of the dialog, or else from the paragraph above the question, down to the
 * options. `aboveOptions` is the dialog's own part of these. Null if the question is not on screen.
 */
export function linesAround(
  page: ScreenRegions,
  question: string,
  aboveOptions: string[],
): string[] | null {
  const [head = ''] = question.trim().split('\n');
  const rows = page.lines.all.map((line, at) =>
    MOVING.test(line) || page.lines.is(at, page.layout.spinner) ? '' : unframe(line),
  );
  const at = rows.findLastIndex((row) => row !== '' && row.includes(head));
  if (at < 0) return null;

  const dialogTop = page.dialog?.hasTop && page.dialog.start < at ? page.dialog.start : null;
  const start = dialogTop ?? paragraphStart(rows.slice(0, at));
  const isCut = dialogTop === null && start === 0 && mayHaveScrolled(page);
  const [before = ''] = (rows[at] ?? '').split(head);
  const inDialog = aboveOptions.findLastIndex((line) => line.includes(head));
  const below = inDialog < 0 ? [] : aboveOptions.slice(inDialog + 1);
  return [
    ...(isCut ? [CUT] : []),
    ...rows.slice(start, at),
    ...(/\w/.test(before) ? [before.trimEnd()] : []),
    ...below.filter((line) => !question.includes(line.trim())),
  ];
}

/** Where the last paragraph starts, or the end if there is none. */
function paragraphStart(rows: string[]): number {
  const last = rows.findLastIndex(Boolean);
  return last < 0 ? rows.length : rows.lastIndexOf('', last) + 1;
}
