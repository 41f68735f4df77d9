// Classifies a screen: tries a kind's rules in order, and the first that matches gives the state.
import type { Rule } from '../../model/definition';
import type { ProcessNode } from '../../model/process';
import type { RuleTrial, Screen, Verdict } from '../../model/verdict';
import type { Kind, RuleSet } from '../kind';
import { matchBuiltIn, matchOwn, matchRule, type RuleMatch } from './match-rule';
import { linePattern } from './patterns';
import { ScreenRegions } from './regions';
import { SlowRuleError, TIME_LIMIT_MS, withTimeLimit } from './rule-time-limit';
import { blankVerdict, verdictOf } from './verdict';

export interface Context {
  /** How long the screen has been as it is. Left out, the screen counts as quiet. */
  changedAgoMs?: number;
  process?: ProcessNode;
  /** The state that the pane was last known to be in. With one, an overlay reads `hidden`. */
  previous?: Verdict['state'];
}

export interface ParsedScreen extends RuleSet {
  page: ScreenRegions;
}

/** After this many slow rules, `explain` leaves the user's other rules untried. */
const SLOW_RULES = 3;

const MODE_CHARACTERS = 2000;

function modeOf(set: RuleSet, { text }: Screen): RuleSet {
  if (set.modes.length === 0) return set;
  const end = text.trimEnd().slice(-MODE_CHARACTERS).replaceAll('\u00A0', ' ').replaceAll('\r', '');
  const applies = ({ detector: { appliesTo } }: RuleSet): boolean =>
    appliesTo !== undefined && linePattern(appliesTo).test(end);
  return set.modes.find(applies) ?? set;
}

/** Cuts the screen into regions. A wrapper uses the layout of the agent that it is showing. */
export function parseScreen(kind: Kind, screen: Screen, process?: ProcessNode): ParsedScreen {
  const open = (given: RuleSet): ParsedScreen => {
    const set = modeOf(given, screen);
    return { ...set, page: new ScreenRegions(screen, set.detector.layout, process) };
  };
  const [first, ...others] = kind.ruleSets;
  if (others.length === 0) return open(first);
  const readings = kind.ruleSets.map(open);
  const fits = ({ page, detector }: ParsedScreen): boolean =>
    detector.rules.some((rule) => typeof matchRule(rule, page, matchBuiltIn) !== 'string');
  return (
    readings.find(({ page, detector }) => page.matchesAny(detector.signature)) ??
    readings.find(fits) ??
    open(first)
  );
}

function tryRule(
  kind: Kind,
  rule: Rule,
  page: ScreenRegions,
  context: Context,
): RuleMatch | string {
  const { changedAgoMs } = context;
  if (!kind.ownRules.has(rule)) return matchRule(rule, page, matchBuiltIn, changedAgoMs);
  const outcome = withTimeLimit(() => matchRule(rule, page, matchOwn, changedAgoMs));
  if (outcome === 'too-slow') throw new SlowRuleError(kind.id, rule.id);
  return outcome;
}

function decide(
  { page, detector }: ParsedScreen,
  rule: Rule,
  match: RuleMatch,
  { previous = 'unknown' }: Context,
): Verdict {
  // A guess of `blocked` replaces any other state, but not a known dialog, whose question is kept.
  const isKnown = rule.state === 'blocked' ? previous === 'blocked' : previous !== 'unknown';
  const keepsPrevious = rule.guess === true && isKnown;
  return verdictOf(page, detector, keepsPrevious ? { ...rule, state: 'hidden' } : rule, match);
}

/** Throws `SlowRuleError` if one of the user's rules has to be cut off. */
export function classify(kind: Kind, screen: Screen, context: Context = {}): Verdict {
  const reading = parseScreen(kind, screen, context.process);
  for (const rule of reading.rules) {
    const outcome = tryRule(kind, rule, reading.page, context);
    if (typeof outcome !== 'string') return decide(reading, rule, outcome, context);
  }
  return blankVerdict(reading.page, reading.detector);
}

/** Tries every rule, also those after the one that decides. */
export function explain(
  kind: Kind,
  screen: Screen,
  context: Context = {},
): { verdict: Verdict; tried: RuleTrial[] } {
  const reading = parseScreen(kind, screen, context.process);
  let verdict: Verdict | undefined;
  let slow = 0;
  const attempt = (rule: Rule): RuleMatch | string => {
    if (slow >= SLOW_RULES && kind.ownRules.has(rule)) return 'not tried: too many slow rules';
    try {
      return tryRule(kind, rule, reading.page, context);
    } catch (error) {
      if (!(error instanceof SlowRuleError)) throw error;
      slow++;
      return `too slow: cut off after ${TIME_LIMIT_MS} ms`;
    }
  };
  const tried = reading.rules.map((rule): RuleTrial => {
    const outcome = attempt(rule);
    const trial = { rule: rule.id, state: rule.state };
    if (typeof outcome === 'string') return { ...trial, matched: false, note: outcome };
    verdict ??= decide(reading, rule, outcome, context);
    return { ...trial, matched: true, note: null };
  });
  return { verdict: verdict ?? blankVerdict(reading.page, reading.detector), tried };
}

/** Whether the verdict can change while the screen does not. */
export function dependsOnTime(kind: Kind): boolean {
  return kind.ruleSets.some(({ rules }) => rules.some((rule) => rule.output !== undefined));
}
