// Tests one rule against a screen.
import { compilePattern, type Condition, type Rule } from '../../model/definition';
import type { ScreenRegions } from './regions';

/** A screen that has not changed for this long is quiet. */
export const QUIET_AFTER_MS = 2000;
const EVIDENCE_LINES = 12;

export interface RuleMatch {
  evidence: string[];
  /** The lines that its own pattern matched, without those of its other conditions. */
  matched: string[];
  /** What the named groups of its patterns caught. */
  groups: Record<string, string | undefined>;
}

export type Matcher = (page: ScreenRegions, condition: Condition) => RegExpExecArray | null;

export const matchBuiltIn: Matcher = (page, condition) => page.match(condition);

// Held weakly, since the editor tries a new pattern at each keystroke.
const ownPatterns = new WeakMap<Condition, RegExp>();

export const matchOwn: Matcher = (page, condition) => {
  const pattern = ownPatterns.get(condition) ?? compilePattern(condition.pattern);
  ownPatterns.set(condition, pattern);
  const text = page.text(condition.region);
  return text === '' ? null : pattern.exec(text);
};

function linesOf({ input, index, 0: matched }: RegExpExecArray): string[] {
  const start = index === 0 ? 0 : input.lastIndexOf('\n', index - 1) + 1;
  const end = input.indexOf('\n', index + matched.trimEnd().length);
  return input
    .slice(start, end < 0 ? undefined : end)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

/** The match, or a few words on why there is none. */
export function matchRule(
  rule: Rule,
  page: ScreenRegions,
  match: Matcher,
  changedAgoMs = Infinity,
): RuleMatch | string {
  const output = changedAgoMs < QUIET_AFTER_MS ? 'changing' : 'quiet';
  if (rule.output !== undefined && rule.output !== output) return `the output is ${output}`;
  const found: RegExpExecArray[] = [];
  for (const condition of [rule, ...(rule.and ?? [])]) {
    const result = match(page, condition);
    const { region } = condition;
    if (result === null) return page.text(region) === '' ? `no ${region}` : `not in the ${region}`;
    found.push(result);
  }
  const exception = rule.unless?.find((condition) => match(page, condition) !== null);
  if (exception !== undefined) return `ruled out by the ${exception.region}`;
  return {
    evidence: [...new Set(found.flatMap(linesOf))].slice(0, EVIDENCE_LINES),
    matched: found.slice(0, 1).flatMap(linesOf).slice(0, EVIDENCE_LINES),
    groups: Object.fromEntries(
      found.flatMap(({ groups = {} }) => Object.entries(groups).filter(([, text]) => text)),
    ),
  };
}
