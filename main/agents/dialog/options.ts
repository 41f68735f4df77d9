// Finds the options among the lines of a dialog.
import { indentOf } from '../screen/lines';
import { isWrapped } from '../screen/line-wrapping';

const NUMBERED =
  /^(\s*(?:[❯›>●→▶↑↓]\s*|\(checked\) )?\[?(\d{1,2})(?:[.)\]]|\s\([●○]\))\s+)(\S.*)$/u;
const CURSOR = /^(?:\s*[❯›→▶]|\s+>)\s+(?=\S)/u;
const CHECKBOX = /^(?:\[.\]|[☐☑○●◉])\s+/u;
const BOXED_OPTION = /^[\s❯›>●→▶↑↓]*(?:\d{1,2}[.)]\s+)?(?:\[[ xX✓✔]\]|[☐☑])\s/u;
const SHORTCUT = /(?:\s*\((?:[a-z]|esc(?: or \w| to stop)?|enter|tab|shift\+tab)\))+$/i;
export const KEY_HINT =
  /\b(?:enter|esc|tab) (?:to \w+|select|confirm|submit|cancel|dismiss|continue)|[↑⇆↵]\S* \w|\d:select/i;
const HINT_FIRST = /^\s*(?:(?:press |shift\+)?(?:tab|enter|esc)\b|[↑↓←]|option \d)/i;
/** Some kinds wrap a label under its number. */
const NUMBER_WIDTH = '1. '.length;
const GAP = /\s{2,}/;

interface Options {
  /** The index of the line on which they begin. */
  start: number;
  labels: string[];
}

/** An option's label, without the description that stands beside it or under it. */
function labelAt(lines: string[], index: number, column: number, width: number): string {
  const [head = '', description] = (lines[index] ?? '').slice(column).split(GAP);
  const parts = [head];
  for (let next = index + 1; next < lines.length; next++) {
    const line = lines[next] ?? '';
    const isUnder = [column, column - NUMBER_WIDTH].includes(indentOf(line));
    if (line === '' || !isUnder || NUMBERED.test(line) || HINT_FIRST.test(line)) break;
    if (description === undefined && !isWrapped(lines[next - 1] ?? '', line, width)) break;
    parts.push(line.trim().split(GAP)[0] ?? '');
  }
  return parts.join(' ').replace(CHECKBOX, '').replace(SHORTCUT, '');
}

/** The last list that counts up by one. Lists above it belong to the request. */
function numberedOptions(lines: string[], width: number): Options | null {
  const labels: string[] = [];
  let start = -1;
  let expected: number | null = null;
  for (let index = lines.length - 1; index >= 0 && expected !== 0; index--) {
    const [, prefix, digits] = NUMBERED.exec(lines[index] ?? '') ?? [];
    if (prefix === undefined || (expected !== null && Number(digits) !== expected)) continue;
    labels.unshift(labelAt(lines, index, prefix.length, width));
    start = index;
    expected = Number(digits) - 1;
  }
  if (start < 0) return null;
  // With its head scrolled away, a place in the list would not be the option's number.
  return { start, labels: expected === 0 ? labels : [] };
}

/** The lines that stand in one column with the cursor's. */
function cursorOptions(lines: string[], width: number): Options | null {
  const cursor = lines.findLastIndex((line) => CURSOR.test(line));
  const column = CURSOR.exec(lines[cursor] ?? '')?.[0].length;
  if (column === undefined || NUMBERED.test(lines[cursor] ?? '')) return null;
  const inList = (index: number): boolean =>
    index === cursor || indentOf(lines[index] ?? '') >= column;
  let start = cursor;
  while (inList(start - 1)) start--;
  const labels: string[] = [];
  let index = start;
  for (; inList(index); index++) {
    const line = lines[index] ?? '';
    const label = line.slice(column).trim().replace(CHECKBOX, '').replace(SHORTCUT, '');
    const continues = index > start && index !== cursor && /^\p{Ll}/u.test(label);
    if (continues && isWrapped(lines[index - 1] ?? '', line, width)) {
      labels.push(`${labels.pop()} ${label}`);
    } else if (index === cursor || indentOf(line) === column) labels.push(label);
  }
  // Where blank lines part the options, a label cannot be told from its description.
  const isParted = [start - 2, index + 1].some(
    (next) => inList(next) && !KEY_HINT.test(lines[next] ?? ''),
  );
  const isTextField = labels.length === 1 && lines[cursor]?.trimStart().startsWith('>');
  return { start, labels: isParted || isTextField ? [] : labels };
}

/** Whether the options are checkboxes, of which several can be chosen. */
export function hasBoxes(firstOption = ''): boolean {
  return BOXED_OPTION.test(firstOption);
}

/** `row` is what a rule caught as its `options`. */
export function findOptions(lines: string[], row: string | undefined, width: number): Options {
  if (row !== undefined) {
    const labels = row.trim().split(/\s{2,}|\n|(?<=\w)\/(?=\()/);
    const start = lines.findLastIndex((line) => line.includes(labels[0] ?? ''));
    return {
      start: start < 0 ? lines.length : start,
      labels: labels.map((label) => label.replace(CHECKBOX, '')),
    };
  }
  const numbered = numberedOptions(lines, width);
  const pointed = cursorOptions(lines, width);
  // A numbered list with no cursor in it, above one that has the cursor, is part of the request.
  const isChosen = lines.some((line) => NUMBERED.test(line) && CURSOR.test(line));
  const isLower = pointed !== null && pointed.start > (numbered?.start ?? -1);
  const list = isLower && !isChosen ? pointed : numbered;
  if (list !== null) return list;
  const paragraph = lines.lastIndexOf('') + 1;
  const hints = lines.findIndex((line, index) => index >= paragraph && KEY_HINT.test(line));
  return { start: hints < 0 ? lines.length : hints, labels: [] };
}
