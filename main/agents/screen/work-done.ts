// How much of its work a screen says is done.
import type { Eta } from '../../model/actions';
import { findEntry, unframe } from './layout';
import type { ScreenRegions } from './regions';

export type WorkDone = Omit<Eta, 'at'>;

const COUNTER = /\[ *(\d{1,7}) *\/ *(\d{1,7})\]/;
/** A percentage in prose is no progress: it has to lead its line, or stand by a bar or a verb. */
const PERCENT =
  /(?:^[\s⎿└]*|\[ *|[█▓▒░#=>━|\]] *|\b[A-Z]\w+ing\b[\w ]{0,24}(?::|…|\.\.\.) *|\b[Pp]rogress:? *)(\d{1,3})(?:\.\d+)?%(?! (?:of|context|left|used)\b)/u;
const TODO = /^[\s⎿└]*(?:(✔|☒|\[[✓x]\])|[◼◻□☐]|\[[ •]\]) \S/u;
const OPEN_TODO = /[◼◻□☐]|\[[ •]\]/u;

export function workDone(page: ScreenRegions): WorkDone | null {
  const { lines, layout, entry, fold } = page;
  // A running tool is the last entry, or the one before the spinner.
  const isSpinner = lines.is(entry.start, layout.spinner);
  const latest = isSpinner ? findEntry(lines, layout, entry.start) : entry;
  const isSpeech = lines.is(latest.start, layout.request) && !lines.is(latest.start, ' *┃');
  const output = isSpeech ? [] : lines.slice(latest).map(unframe);
  for (const line of output.reverse()) {
    const [, done, total] = COUNTER.exec(line) ?? [];
    if (done && total) return partOf('counter', Number(done), Number(total));
    const percent = PERCENT.exec(line)?.[1];
    if (percent) return partOf('percent', Number(percent), 100);
  }
  return todos(lines.slice({ start: 0, end: fold }).map(unframe));
}

function partOf(basis: WorkDone['basis'], done: number, total: number): WorkDone | null {
  return done < total ? { basis, done, total } : null;
}

/** The last list. One with nothing open may as well be the output of a test run. */
function todos(lines: string[]): WorkDone | null {
  const end = lines.findLastIndex((line) => TODO.test(line)) + 1;
  let start = end;
  while (TODO.test(lines[start - 1] ?? '')) start--;
  const list = lines.slice(start, end);
  if (list.length < 2 || !list.some((line) => OPEN_TODO.test(line))) return null;
  return partOf('todos', list.filter((line) => TODO.exec(line)?.[1]).length, list.length);
}
