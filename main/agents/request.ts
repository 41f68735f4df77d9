// Adds the diff or the plan to what a dialog asks, and marks what is not on the screen.
import { unframe } from './layout';
import { indentOf } from './lines';
import type { RuleMatch } from './match-rule';
import type { Page } from './page';

/** A line that stands for a part of the request that is out of view. */
export const CUT = '…';
export const HIDDEN_LINES = /^\s*\.\.\. .*hidden.*$/u;

const MAX_LINES = 60;
/** A screen with fewer lines has not filled its pane, and so has not scrolled. */
const MIN_HEIGHT = 8;
const MORE_LINES = /^\s*[↑↓] \d+ more lines?/u;
const SHOW_DETAILS = /^ *\+ Show details$/m;
const SCROLL_ARROW = /(?:^|\s\s)([↑↓])$/u;

/** Whether the dialog says that it has more lines, or runs off the top of the screen. */
export function isCutAbove({ dialog, layout, lines }: Page, drawn: string[]): boolean {
  const marksTop = layout.dialogTop !== undefined || /^ *[╰└]─/.test(lines.at(lines.count - 1));
  const lacksTop =
    marksTop && dialog?.hasTop === false && dialog.start === 0 && lines.count >= MIN_HEIGHT;
  return lacksTop || drawn.some((line) => MORE_LINES.test(line));
}

/** Codex shows a few lines of a diff, and offers the details whether or not there are more. */
function withPreviewMarked(detail: string): string {
  const [, added, removed] = /\(\+(\d+)\s+-(\d+)\)/.exec(detail) ?? [];
  const shown = detail.match(/^ +\d+ [+-]/gm)?.length ?? 0;
  return detail.replace(SHOW_DETAILS, shown >= Number(added) + Number(removed) ? '' : CUT);
}

/** Indentation is kept, since it is part of a diff. */
function detailLines(detail: string): string[] {
  const lines = detail.split('\n').flatMap((drawn) => {
    if (drawn.trim() === CUT) return CUT;
    const line = unframe(drawn).replace(HIDDEN_LINES, CUT);
    const arrow = SCROLL_ARROW.exec(line)?.[1];
    if (arrow === undefined) return line;
    const rest = unframe(line.slice(0, -1).trimEnd());
    return arrow === '↑' ? [CUT, rest] : [rest, CUT];
  });
  const margin = Math.min(...lines.filter((line) => line && line !== CUT).map(indentOf));
  return lines.filter(Boolean).map((line) => (line === CUT ? line : line.slice(margin)));
}

/** A rule gives the diff or plan as the group `detail`, or as `tail` if its head is out of view. */
export function wholeRequest(asked: string[], groups: RuleMatch['groups'], isCut: boolean): string {
  const { detail, tail } = groups;
  const lines = detailLines(withPreviewMarked(detail ?? tail ?? ''));
  // Of a headless one the end is kept, which is the part that every size of pane shows.
  const shown =
    isCut || tail !== undefined
      ? [CUT, ...lines.slice(-MAX_LINES)]
      : [...lines.slice(0, MAX_LINES), ...(lines.length > MAX_LINES ? [CUT] : [])];
  const all = [...asked, ...shown];
  return all.filter((line, index) => line !== CUT || all[index - 1] !== CUT).join('\n');
}
