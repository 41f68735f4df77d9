// Tells from what an agent has left in its pane whether it died in mid-turn. Pure.
import type { Kind } from '../../agents';
import { CRASH } from '../../agents/kinds/generic';
import { SHELL_PROMPT } from '../../agents/kinds/shell';
import { rulePattern } from '../../agents/patterns';
import type { Screen, Verdict } from '../../model/verdict';
import type { Remains } from '../../tmux/remains';

export interface Ending {
  /** It did not exit in order, as it does when the person quits it. */
  isAbrupt: boolean;
  /** Whether its last screen is one of a turn. Null if that cannot be read. */
  inTurn: boolean | null;
}

// What bash, dash, zsh and fish print, wherever the cursor is, when a signal ends their job.
const SIGNAL_NOTICE =
  /Killed|Terminated|Segmentation fault|Abort(?:ed| trap)|Bus error|Illegal instruction|Trace\/(?:BPT|breakpoint) trap|Hangup|zsh: (?:killed|terminated|segmentation|abort|bus error|illegal|trace trap|hangup)|terminated by signal SIG(?!INT)/;
const BACKGROUND_JOB = /^\[\d+\]/;
/** A prompt can take several rows, and a crash report ends with a few. */
const NOTICE_ROWS = 4;
const DIALOGS_OF_A_TURN = ['Permission', 'Question', 'Plan approval', 'Form'];

/** A dialog at start-up, or one that the person opened, is no part of a turn. */
export function showsTurn({ state, reason }: Verdict): boolean {
  if (state === 'blocked') return DIALOGS_OF_A_TURN.includes(reason ?? '');
  return state === 'working' || state === 'retrying';
}

/** `classify` is null for a run that draws no interface, whose output says nothing of a turn. */
export function endingOf(remains: Remains, classify: ((screen: Screen) => Verdict) | null): Ending {
  const rows = remains.text.split('\n');
  const noticeRow = noticeRowOf(rows, remains.cursorRow);
  if (classify === null) return { isAbrupt: noticeRow !== null, inTurn: null };
  // The shell has printed its prompt in the midst of the interface.
  const isOverwritten = rows.slice(remains.cursorRow + 1).some((row) => row.trim() !== '');
  const upTo = (end: number): Verdict =>
    classify({ title: remains.title, text: rows.slice(0, end).join('\n') });
  const whole = upTo(rows.length);
  const ends = noticeRow === null ? [remains.cursorRow] : [noticeRow + 1, noticeRow];
  const inTurn = [whole, ...ends.map(upTo)].some(showsTurn);
  const isAtRest = !isOverwritten && ['idle', 'new', 'error'].includes(whole.state);
  return {
    isAbrupt: inTurn || noticeRow !== null || isOverwritten || remains.isAlternate,
    inTurn: inTurn || (isAtRest ? false : null),
  };
}

/** Rules for any command take all output for work. */
export function hasInterface(kind: Kind): boolean {
  return kind.ruleSets.some(({ detector }) => detector.layout.inputs !== undefined);
}

/** Otherwise a run that ends by itself, its work done, cannot be told by its command line. */
export function knowsOneShotRuns(kind: Kind): boolean {
  return kind.ruleSets.some(({ rules }) => rules.some(({ id }) => id === 'headless'));
}

/** Only what was printed since the prompt before counts. */
function noticeRowOf(rows: string[], cursorRow: number): number | null {
  for (let at = cursorRow; at >= Math.max(0, cursorRow - NOTICE_ROWS); at--) {
    const row = rows[at] ?? '';
    if (rulePattern(SHELL_PROMPT).test(row)) {
      if (at < cursorRow - 1) return null;
    } else if (SIGNAL_NOTICE.test(row) ? !BACKGROUND_JOB.test(row) : rulePattern(CRASH).test(row)) {
      return at;
    }
  }
  return null;
}
