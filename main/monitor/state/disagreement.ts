// Notices when an agent's screen and its own status keep disagreeing. Pure.
import type { Verdict } from '../../model/verdict';
import type { Decision } from './decide';

const LASTING_MS = 60_000;

export interface Disagreement {
  since: number;
  /** Too long for a screen that only lags: the rules, or the source, no longer fit this release. */
  lasting: boolean;
}

export function disagreementOf(
  screen: Verdict,
  decision: Decision,
  before: Disagreement | null,
  now: number,
): Disagreement | null {
  const overridden = decision.native?.sure && decision.verdict.rule === 'native';
  if (!overridden || screen.state === 'hidden' || screen.rule === 'headless') return null;
  const since = before?.since ?? now;
  return { since, lasting: now - since >= LASTING_MS };
}

/** After a lasting disagreement the state is unknown, unless the screen says nothing or it is blocked. */
export function withDisagreement(
  screen: Verdict,
  verdict: Verdict,
  disagreement: Disagreement | null,
): Verdict {
  const open = disagreement?.lasting && screen.state !== 'unknown' && verdict.state !== 'blocked';
  return open ? { ...verdict, state: 'unknown', rule: null } : verdict;
}
