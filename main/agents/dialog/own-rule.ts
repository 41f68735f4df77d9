// A user's rule may match text that the kind's layout does not take for a dialog.
import type { Request } from '../../model/verdict';
import { unframe } from '../screen/layout';
import { oneLine } from '../screen/lines';
import { unwrapCode, widest } from '../screen/line-wrapping';
import type { RuleMatch } from '../screen/match-rule';
import type { ScreenRegions } from '../screen/regions';
import { findOptions, KEY_HINT } from './options';
import { linesAround } from './question-context';
import { codeBlock, CUT } from './request-body';

/**
 * The lines that the rule matched, with the options under them. Null if it matched in a dialog
 * whose request is read as usual: one that the layout knows, or the options or keys of any.
 */
export function matchedQuestion(
  page: ScreenRegions,
  { matched, groups }: RuleMatch,
): Request | null {
  const { lines, dialog, input, layout } = page;
  const rows = lines.all.map(unframe);
  const words = matched.map((line) => unframe(line).trim()).filter(Boolean);
  const at = rows.findLastIndex((row) => row.includes(words.at(-1) ?? '\n'));
  const width = widest(lines.all);
  if (dialog !== null && (at < 0 || at >= dialog.start)) {
    const isKnown = dialog.hasTop && layout.entry !== undefined;
    const { start, labels } = findOptions(rows.slice(dialog.start), groups.options, width);
    const row = rows[at] ?? '';
    const isChoice = labels.some((label) => row.includes(label)) || KEY_HINT.test(row);
    if (isKnown || (isChoice && at >= dialog.start + start)) return null;
  }
  // Only the paragraph that follows can hold its options: a later list belongs to something else.
  const below = at < 0 ? [] : rows.slice(at + 1, input?.start);
  const first = below.findIndex(Boolean);
  const { start, labels } = findOptions(below, groups.options, width);
  const isNext = groups.options !== undefined || !below.slice(first, start).includes('');
  const options = isNext ? labels : [];
  const asked = groups.question === undefined ? words : [oneLine(groups.question)];
  const between = options.length > 0 ? below.slice(0, start).map(oneLine).filter(Boolean) : [];
  const above = codeBlock(page, linesAround(page, asked.join('\n'), []) ?? []);
  // With no options it is answered in the pane, where the person sees the lines above it.
  const text = [...asked, ...(options.length > 0 ? above.lines : []), ...between].join('\n');
  const identity = [oneLine([...asked, ...between].join(' ')), unwrapCode(above)].join('\0');
  const missing = above.lines.includes(CUT) && options.length > 0 ? 'part' : 'unchecked';
  return { text, options, missing, identity, lacksTop: false };
}
