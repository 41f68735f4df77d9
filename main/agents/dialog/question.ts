// Reads what a dialog asks, and judges whether that is all of it.
import type { Missing } from '../../model/board';
import type { Rule } from '../../model/definition';
import type { Request } from '../../model/verdict';
import type { Detector } from '../definition';
import { findOptions, hasBoxes } from './options';
import { findDialog, unframe } from '../screen/layout';
import { oneLine } from '../screen/lines';
import type { RuleMatch } from '../screen/match-rule';
import type { ScreenRegions } from '../screen/regions';
import { linesAround } from './question-context';
import { codeBlock, CUT, findPermission, HIDDEN_LINES, lacksTop } from './request-body';
import { MORE_LINES, MOVING, readDetail, type Permission } from './request-body';
import { hasSplitWord, mayBeWrapped, unwrapCode, unwrapProse } from '../screen/line-wrapping';

const ALLOWS = /^(?:allow|approve)\b/i;
const ELLIPSIS = /(?:…|\.{3})$/u;
/** These cannot be seen, or make the text around them show in another order. */
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/gu;
const MIN_WIDTH = 40;

interface Dialog {
  page: ScreenRegions;
  /** Its lines above the options. */
  lines: string[];
  width: number;
  /** The lines that count what is out of view, as they are drawn. */
  counts: string[];
  isCutAbove: boolean;
  hasOptions: boolean;
  /** A yes may let something run or change, so every character counts. */
  isApproval: boolean;
}

type Asked = Pick<Request, 'missing' | 'identity'> & { lines: string[] };

export function readQuestion(
  page: ScreenRegions,
  detector: Detector,
  rule: Rule,
  match: RuleMatch,
): Request {
  const drawn = dialogLines(page);
  const lines = drawn.map((line) => (MOVING.test(line) ? '' : line.replace(HIDDEN_LINES, CUT)));
  const width = page.lines.all.reduce((widest, line) => Math.max(widest, line.length), MIN_WIDTH);
  const { start, labels } = findOptions(lines, match.groups.options, width);
  const onlyAsks = rule.dialog === 'question' || rule.dialog === 'plan';
  const dialog = {
    page,
    width,
    lines: lines.slice(0, start),
    counts: drawn.filter((line) => HIDDEN_LINES.test(line) || MORE_LINES.test(line)),
    isCutAbove: lacksTop(page) || drawn.some((line) => MORE_LINES.test(line)),
    hasOptions: labels.length > 0,
    isApproval: !onlyAsks || labels.some((label) => ALLOWS.test(label)),
  };
  const known = findPermission(page, detector.permissions ?? []);
  const asked = known ? fromPermission(dialog, known) : fromRule(dialog, rule, match);
  const shown = asked.lines.filter((line, at, all) => line !== CUT || all[at - 1] !== CUT);
  const text = shown.join('\n').replace(INVISIBLE, codePointName);
  const hasInvisible = text !== shown.join('\n');
  const missing = asked.missing ?? (hasInvisible || detector.isAnsweredInPane ? 'unchecked' : null);
  const identity = asked.identity;
  return {
    text,
    options: detector.isAnsweredInPane ? [] : labels,
    ...(hasBoxes(lines[start]) && { hasBoxes: true }),
    missing,
    identity,
    lacksTop: missing === 'part' && lacksTop(page),
  };
}

function fromPermission(dialog: Dialog, permission: Permission): Asked {
  const { body } = permission;
  const isCut = permission.isCut || dialog.counts.some((line) => MORE_LINES.test(line));
  const header = withoutNoise(dialog.page, permission.header);
  const added = isCut ? [] : header.filter((row) => !repeats(row, body.lines));
  const above = [...added, ...prose(dialog, permission.above)];
  const below = prose(dialog, permission.below);
  const code = body.lines.map((line) => (isCut ? line.replace(HIDDEN_LINES, CUT) : line));
  const mark = isCut && !code.includes(CUT) ? [CUT] : [];

  const missing = (): Missing | null => {
    if (isCut) return 'part';
    if (added.some((row) => ELLIPSIS.test(row))) return 'unchecked';
    const words = [...permission.above, '', ...permission.below];
    return mayBeWrapped(body) || hasSplitWord(words, dialog.width) ? 'spacing' : null;
  };
  const words = oneLine([...above, ...below].join(' '));
  return {
    lines: [...above, ...code, ...mark, ...below],
    missing: missing(),
    identity: [words, unwrapCode(body), ...(isCut ? [...header, permission.echo] : [])].join('\0'),
  };
}

/** Whether a row of a header, which may be cut short, says nothing that the body does not. */
function repeats(row: string, body: string[]): boolean {
  return withoutSpaces(body).includes(withoutSpaces([row.replace(ELLIPSIS, '')]));
}

/** A rule gives the diff or plan as the group `detail`, or as `tail` if its head is out of view. */
function fromRule(dialog: Dialog, rule: Rule, { groups, evidence }: RuleMatch): Asked {
  const { page, width, isApproval, isCutAbove } = dialog;
  const { question, detail, tail } = groups;
  const drawn = question?.split('\n') ?? requestIn(dialog, evidence);
  const request =
    question === undefined ? drawn : [oneLine(unwrapProse(drawn, width, CUT).join(' '))];
  const tidy = isApproval ? withoutNoise(page, request) : prose(dialog, request);
  const bare = request.map((line) => line.trim()).filter(Boolean);
  const words = question === undefined && tidy.length > 0 ? tidy : bare;
  const asked = words.length > 0 ? words : evidence.slice(0, 1);

  const more = readDetail(page, detail ?? tail ?? '');
  const isOneSentence = unwrapProse(request, width, CUT).length <= 1;
  const isBare = isApproval && isOneSentence && more.lines.length === 0;
  const around = isBare ? linesAround(page, question ?? bare.join('\n'), dialog.lines) : [];
  const context = codeBlock(page, around ?? (question ? requestIn(dialog, evidence) : []));
  const isHeadless = tail !== undefined || (isCutAbove && question !== undefined);
  const lines = [
    ...(isCutAbove && question === undefined ? [CUT] : []),
    ...asked,
    ...(isHeadless ? [CUT] : []),
    ...more.lines,
    // With no options it is answered in the pane, where the person sees these lines.
    ...(dialog.hasOptions ? context.lines : []),
  ];

  const missing = (): Missing | null => {
    if (lines.includes(CUT)) return 'part';
    if (!isApproval) return rule.dialog === 'plan' && detail === undefined ? 'part' : null;
    if (asked.some((line) => ELLIPSIS.test(line))) return 'part';
    if (detail === undefined || isBare) return 'unchecked';
    return mayBeWrapped(more) || hasSplitWord(drawn, width) ? 'spacing' : null;
  };
  const exact = isApproval
    ? [codeBlock(page, request), isBare ? context : more].map(unwrapCode)
    : [withoutSpaces([...asked, ...more.lines])];
  const hidden = page.dialog?.hasTop && dialog.isCutAbove ? [] : dialog.counts;
  return { lines, missing: missing(), identity: [...exact, ...hidden].join('\0') };
}

function dialogLines(page: ScreenRegions): string[] {
  if (page.dialog !== null) return page.text('dialog').split('\n');
  return page.lines.slice(findDialog(page.lines, page.layout, page.fold)).map(unframe);
}

/** Where a kind marks no top, the request starts at the line that matched, or else is a paragraph. */
function requestIn({ page, lines }: Dialog, evidence: string[]): string[] {
  if (page.dialog?.hasTop || page.layout.entry !== undefined) return lines;
  const matched = lines.findLastIndex((line) => line.trim() === evidence[0]);
  const last = matched >= 0 ? matched : lines.findLastIndex(Boolean);
  return lines.slice(lines.lastIndexOf('', last) + 1);
}

function prose({ page, width }: Dialog, lines: string[]): string[] {
  return withoutNoise(page, unwrapProse(lines, width, CUT)).map(oneLine);
}

function withoutNoise({ layout }: ScreenRegions, lines: string[]): string[] {
  const noise = new RegExp(layout.dialogNoise ?? '^$', 'gu');
  return lines.map((line) => line.trim().replace(noise, '').trim()).filter(Boolean);
}

function withoutSpaces(lines: string[]): string {
  return lines.join('').replace(/\s/g, '');
}

function codePointName(character: string): string {
  return `<U+${character.charCodeAt(0).toString(16).toUpperCase()}>`;
}
