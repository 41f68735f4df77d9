// Picks the next key to press in order to choose an option of the dialog on the screen.
import { optionsOf, takesText } from '../../model/options';
import type { Verdict } from '../../model/verdict';
import { unframe } from '../screen/layout';
import type { ScreenRegions } from '../screen/regions';
import { styledLines } from './text-styles';
import type { Controls } from '.';

export interface Dialog {
  page: ScreenRegions;
  styled: string;
  verdict: Verdict;
  controls: Controls;
}

export type Move =
  /** These keys choose it. With `ticks` they change its checkbox, and the dialog stays. */
  | { answer: string[]; ticks?: boolean }
  /** This key moves the highlight, which is on the option `from`. */
  | { step: string; from: number }
  | { refusal: string };

const NO_FIELD = /^(?:Cancel|No|Done)$/;
const CURSOR = /^\s*[❯›>●→▶]\s+(?:\d+[.)]\s+)?(?:\[.\]\s+)?(\S.*)/u;
const CHECKBOX = /^(?:\[.\]|[☐☑])/u;

/** `index` counts from 0. */
export function moveTo(dialog: Dialog, index: number): Move {
  const { page, verdict, controls } = dialog;
  const labels = verdict.question?.options ?? [];
  const label = labels[index] ?? '';
  if (controls.covered?.test(page.lines.text)) return { refusal: 'A menu covers the dialog.' };
  if (isTyping(dialog)) return { refusal: 'A text field in the dialog would take the key.' };
  if (isField(label)) return { refusal: `"${label}" needs a text.` };

  const refuses =
    verdict.dialog === 'permission' && optionsOf('permission', labels)[index]?.effect === 'deny';
  if (refuses && controls.denyKey) return { answer: [controls.denyKey] };

  const lines = page.lines.all.map(unframe);
  const numbered = afterNumber(lines, index + 1);
  const isNumbered = numbered?.includes(label.split(' ', 1)[0] ?? '') ?? false;
  if (isNumbered && index < 9 && !controls.noDigits?.includes(verdict.rule ?? '')) {
    return { answer: [String(index + 1)], ticks: CHECKBOX.test(numbered ?? '') };
  }
  const letter = /^\((\w)\)/.exec(label)?.[1];
  if (letter !== undefined) return { answer: [letter.toLowerCase(), 'Enter'] };
  const shortcut = shortcutOf(lines, label);
  if (shortcut !== undefined) return { answer: [shortcut] };

  const inRow = highlighted(dialog.styled, labels);
  const from = inRow ?? pointedAt(lines, labels);
  if (from === null) return { refusal: 'The screen does not show which option is selected.' };
  if (from === index) return { answer: ['Enter'] };
  const [back, on] = inRow === null ? ['Up', 'Down'] : ['Left', 'Right'];
  return { step: from < index ? on : back, from };
}

/** "None of the above" is an answer even with no text. */
export function isField(label: string): boolean {
  return takesText(label) && !label.startsWith('None');
}

export function isTyping({ page, verdict, controls }: Dialog): boolean {
  const dialog = page.text('dialog');
  if (controls.typing?.test(dialog)) return true;
  if (!controls.endsInField?.includes(verdict.rule ?? '')) return false;
  const labels = verdict.question?.options ?? [];
  const pointed = [...dialog.matchAll(/^ *[❯●] +(\d+)\. /gmu)].at(-1)?.[1];
  const index = Number(pointed) - 1;
  // What has been typed takes the place of the field's label.
  const last = labels.findLastIndex((label) => label !== 'Chat about this');
  return isField(labels[index] ?? '') || (index === last && !NO_FIELD.test(labels[last] ?? ''));
}

function afterNumber(lines: string[], number: number): string | undefined {
  const line = new RegExp(`^\\s*(?:[❯›>●→▶↑↓]\\s*)?${number}(?:[.)]|\\s\\([●○]\\))\\s+(.*)`, 'u');
  return lines.map((text) => line.exec(text)?.[1]).findLast(Boolean);
}

/** The `y` of `[y] Approve   [n] Deny`. */
function shortcutOf(lines: string[], label: string): string | undefined {
  const row = lines.findLast((line) => line.includes(label)) ?? '';
  const buttons = [...row.matchAll(/\[([a-z])\] (\S+(?: \S+)*)/g)];
  const button = buttons.find(([whole, , words]) => label === words || label === whole);
  return buttons.length > 1 ? button?.[1] : undefined;
}

function pointedAt(lines: string[], labels: string[]): number | null {
  const shown = lines.map((line) => CURSOR.exec(line)?.[1]).findLast(Boolean);
  if (shown === undefined) return null;
  // A label may wrap, or have a description or a shortcut after it.
  const [head = ''] = shown.split(/\s{2}| \((?:\w|esc)\)$/);
  const exact = labels.indexOf(head);
  if (exact >= 0) return exact;
  const fitting = labels.filter((label) => label.startsWith(head));
  return fitting.length === 1 ? labels.indexOf(fitting[0] ?? '') : null;
}

/** Among options that stand in one row, the only one that differs from the gaps between them. */
function highlighted(styled: string, labels: string[]): number | null {
  const row = styledLines(styled).findLast(({ text }) =>
    labels.every((label) => text.includes(label)),
  );
  if (row === undefined || labels.length < 2) return null;
  const starts = labels.map((label) => row.text.indexOf(label));
  const gap = row.background[(starts[1] ?? 0) - 2];
  const marked = starts.filter((start) => row.background[start] !== gap);
  return marked.length === 1 ? starts.indexOf(marked[0] ?? 0) : null;
}
