// Reads how an agent ended from what it has left in its pane. Pure.
import type { Kind } from '../../agents';
import { r } from '../../agents/kinds/common';
import { CRASH } from '../../agents/kinds/generic';
import { SHELL_PROMPT } from '../../agents/kinds/shell';
import { rulePattern } from '../../agents/screen/patterns';
import type { Screen, Verdict } from '../../model/verdict';
import type { ExitScreen } from '../../tmux/exit-screen';

export interface Ending {
  /**
   * `key`: the person pressed Ctrl-C or Ctrl-Z. `signal`: the shell says that a signal ended it.
   * `disorder`: a stack trace, or an interface that was not cleared away. Null: an orderly exit.
   */
  sign: 'key' | 'signal' | 'disorder' | null;
  /** Whether its last screen is one of a turn. Null if that cannot be read. */
  inTurn: boolean | null;
}

// What bash and dash print, wherever the cursor is, when a signal ends their job.
const SIGNAL_NAME = r`Killed|Terminated|Segmentation fault|Abort(?:ed| trap)|Bus error|Illegal instruction|Trace/(?:BPT|breakpoint) trap|Hangup`;
const ZSH_OR_FISH_NOTICE = r`zsh: (?:killed|terminated|segmentation|abort|bus error|illegal|trace trap|hangup)|terminated by signal SIG(?!INT)[A-Z]+ \(`;
/** A reply can have the same words, but within a sentence. bash may add the command, padded. */
const NOTICES = {
  signal: r`(?<![A-Za-z:,] )(?:${SIGNAL_NAME})(?:: \d+)?(?: +\(core dumped\)|$| {2})|${ZSH_OR_FISH_NOTICE}`,
  crash: `^(?:${CRASH})`,
};
/** Printed over an interface, a notice has the rest of that row on either side. */
const NOTICES_OVER_INTERFACE = { signal: `${SIGNAL_NAME}|${ZSH_OR_FISH_NOTICE}`, crash: CRASH };
/** The terminal's echo of the key, unlike a hint such as `^C quit`, or the notice of a suspension. */
const KEY_NOTICE = /\^C(?! \w)|\[\d+\]\+ +Stopped|zsh: suspended/;
const BACKGROUND_JOB = /^\[\d+\]/;
/** A prompt can take several rows, and a crash report ends with a few. */
const NOTICE_ROWS = 4;

/** A dialog at start-up, or one that the person opened, is no part of a turn. */
export function showsTurn({ state, dialog }: Verdict): boolean {
  if (state === 'blocked') return dialog !== null && dialog !== 'other';
  return state === 'working' || state === 'retrying';
}

/** Takes a verdict on the screen alone. A run that only prints its reply never shows one. */
export function showsInterface({ rule }: Verdict): boolean {
  return rule !== null && rule !== 'headless';
}

/** `classify` is null for a run that draws no interface, whose output says nothing of a turn. */
export function endingOf(
  remains: ExitScreen,
  classify: ((screen: Screen) => Verdict) | null,
): Ending {
  const { title, cursorRow } = remains;
  const rows = remains.text.split('\n');
  // The shell has printed its prompt in the midst of the interface.
  const isOverwritten = classify !== null && rows.slice(cursorRow + 1).some((row) => row.trim());
  const notices = isOverwritten ? NOTICES_OVER_INTERFACE : NOTICES;
  const recent = sinceLastPrompt(rows, cursorRow);
  const signal = recent.find(
    ({ text }) => rulePattern(notices.signal).test(text) && !BACKGROUND_JOB.test(text),
  );
  const notice = signal ?? recent.find(({ text }) => rulePattern(notices.crash).test(text));
  const byKey = recent.some(({ text }) => KEY_NOTICE.test(text));
  const isInDisorder = notice || isOverwritten || (classify !== null && remains.isAlternate);
  const sign = signal ? 'signal' : byKey ? 'key' : isInDisorder ? 'disorder' : null;
  if (classify === null) return { sign, inTurn: null };

  const upTo = (end: number): Verdict => classify({ title, text: rows.slice(0, end).join('\n') });
  const whole = upTo(rows.length);
  const ends = notice ? [notice.row + 1, notice.row] : [cursorRow];
  const inTurn = [whole, ...ends.map(upTo)].some(showsTurn);
  const isAtRest = !isOverwritten && ['idle', 'new', 'error'].includes(whole.state);
  return { sign, inTurn: inTurn || (isAtRest ? false : null) };
}

/** Rules for any command take all output for work. */
export function hasInterface(kind: Kind): boolean {
  return kind.ruleSets.some(({ detector }) => detector.layout.inputs !== undefined);
}

/** Otherwise a run that ends by itself, its work done, cannot be told by its command line. */
export function knowsOneShotRuns(kind: Kind): boolean {
  return kind.ruleSets.some(({ rules }) => rules.some(({ id }) => id === 'headless'));
}

/** The last few rows that were printed since the prompt before this one, latest first. */
function sinceLastPrompt(rows: string[], cursorRow: number): { row: number; text: string }[] {
  const found = [];
  for (let row = cursorRow; row >= Math.max(0, cursorRow - NOTICE_ROWS); row--) {
    const text = rows[row] ?? '';
    if (!rulePattern(SHELL_PROMPT).test(text)) found.push({ row, text });
    else if (row < cursorRow - 1) break;
  }
  return found;
}
