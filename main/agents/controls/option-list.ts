// Reads the numbered list of a dialog as it is drawn now: its boxes, its cursor and its text field.
import { takesText } from '../../model/options';
import { isGrey, styledLines } from './text-styles';
import type { Dialog } from './choose-option';

export interface Row {
  number: number;
  label: string;
  /** Null if it has no checkbox. */
  isTicked: boolean | null;
}

type Cursor = number | 'button' | null;

export interface OptionList {
  /** Only those in view. */
  rows: Row[];
  /** `button` is the row with no number that ends a list of boxes. Null if only a colour marks it. */
  cursor: Cursor;
}

const ROW = /^ *(?:([❯›●]) +|[↑↓] +)?(\d{1,2})\. +(?:\[(.)\] +)?(.*)/u;
const BUTTON = /^ *[❯●] +(?:Next|Submit|Done)$/mu;
const LONE_FIELD = /^[│ ]*> +(?=\S)/u;

export function readList(dialog: string): OptionList {
  const rows: Row[] = [];
  let cursor: Cursor = BUTTON.test(dialog) ? 'button' : null;
  // From the bottom, since a numbered list above the options is part of the request.
  for (const line of dialog.split('\n').reverse()) {
    const [, mark, digits, box, rest = ''] = ROW.exec(line) ?? [];
    const number = Number(digits);
    if (digits === undefined || (rows[0] && rows[0].number !== number + 1)) continue;
    const label = rest.split(/ {2}/)[0] ?? '';
    rows.unshift({ number, label, isTicked: box === undefined ? null : box !== ' ' });
    if (mark !== undefined) cursor = number;
  }
  return { rows, cursor };
}

/** Whether a text field has the keys, and nothing has been typed into it. */
export function showsEmptyField({ page, styled, controls }: Dialog): boolean {
  const dialog = page.text('dialog');
  if (controls.forms?.emptyField?.test(dialog)) return true;
  const { rows, cursor } = readList(dialog);
  if (rows.length === 0) return Boolean(controls.typing?.test(dialog)) && hasPlaceholder(styled);
  const label = rows.find(({ number }) => number === cursor)?.label ?? '';
  return controls.endsInField !== undefined && takesText(label);
}

/** The model chooses the placeholder of a question with no options, so only its colour tells. */
function hasPlaceholder(styled: string): boolean {
  const line = styledLines(styled).findLast(({ text }) => LONE_FIELD.test(text));
  if (line === undefined) return false;
  return [...line.text.matchAll(/[\p{L}\p{N}]/gu)].every(
    ({ index }) =>
      line.faint[index] || isGrey(line.colour[index] ?? '') || line.background[index] === 'inverse',
  );
}
