// Turns the rule that matched into all that a screen can tell.
import type { Rule } from '../../model/definition';
import type { Verdict } from '../../model/verdict';
import type { Detector } from '../definition';
import { readLimit } from './usage-limit';
import { oneLine } from './lines';
import type { RuleMatch } from './match-rule';
import type { ScreenRegions } from './regions';
import { matchedQuestion } from '../dialog/own-rule';
import { readQuestion } from '../dialog/question';
import { closingQuestion, latestReply, shorten } from './latest-reply';

const JSON_MESSAGE = /"message": ?"((?:[^"\\]|\\.)+)"/;

/** A verdict that says nothing but the conversation's title. */
export function blankVerdict(page: ScreenRegions, detector: Detector): Verdict {
  return {
    state: 'unknown',
    rule: null,
    evidence: [],
    reason: null,
    dialog: null,
    question: null,
    summary: null,
    asks: null,
    title: (detector.title && page.match(detector.title)?.[1]?.trim()) || null,
    activity: null,
    background: false,
    interrupted: false,
    limit: null,
  };
}

function reasonOf(rule: Rule, { groups, evidence }: RuleMatch): string | null {
  const fallback = rule.state === 'error' ? evidence[0] : undefined;
  const words = groups.reason ?? rule.reason ?? fallback;
  if (words === undefined) return null;
  const reason = oneLine(words.replace(/^\s*[│┃]/gmu, ''));
  return JSON_MESSAGE.exec(reason)?.[1] ?? reason;
}

export function verdictOf(
  page: ScreenRegions,
  detector: Detector,
  rule: Rule,
  match: RuleMatch,
): Verdict {
  const { state } = rule;
  const verdict = { ...blankVerdict(page, detector), state, rule: rule.id };
  const { evidence, groups } = match;
  if (state === 'hidden') return { ...verdict, evidence };
  // Where requests bear no marker, only the end of a finished turn is sure to be the agent's.
  const hasReply = state === 'idle' || (state !== 'new' && page.layout.request !== undefined);
  const reply = hasReply ? latestReply(page) : [];
  const tool = state === 'working' && detector.executing ? page.match(detector.executing) : null;
  const summary = groups.summary ?? tool?.groups?.summary ?? reply[0];
  const reason = reasonOf(rule, match);
  const interrupted = rule.interrupted ?? false;
  // A rule that captures a `detail` says for itself what its request is.
  const isAdded =
    !detector.rules.some(({ id }) => id === rule.id) && !(groups.detail ?? groups.tail);
  // A dialog that is out of sight cannot be read.
  const question = (): Verdict['question'] =>
    rule.guess && reason !== null
      ? { text: reason, options: [], missing: 'part', identity: reason, lacksTop: false }
      : ((isAdded ? matchedQuestion(page, match) : null) ??
        readQuestion(page, detector, rule, match));
  return {
    ...verdict,
    evidence,
    reason,
    dialog: state === 'blocked' ? (rule.dialog ?? 'other') : null,
    question: state === 'blocked' ? question() : null,
    summary: summary === undefined ? null : shorten(summary),
    asks: state === 'idle' && !interrupted ? closingQuestion(reply) : null,
    activity: state === 'working' ? (rule.activity ?? (tool ? 'executing' : 'thinking')) : null,
    background: (state === 'idle' || state === 'error') && page.matchesAny(detector.background),
    interrupted,
    limit: state === 'error' && reason !== null ? readLimit(reason) : null,
  };
}
