// Recognises an agent by its screen, in a pane whose processes cannot be seen, as over ssh.
import type { Screen } from '../../model/verdict';
import type { Detector } from '../definition';
import type { Kind } from '../kind';
import { SHELL_PROMPT } from '../kinds/shell';
import { parseScreen } from './classify';
import { matchBuiltIn, matchRule } from './match-rule';
import type { ScreenRegions } from './regions';
import { rulePattern } from './patterns';

const LAST_LINES = 3;

/** A dead agent's screen and title stay, and the shell prints its prompt where the cursor was. */
function hasShellPrompt(page: ScreenRegions): boolean {
  const { lines, fold } = page;
  const start = Math.max(Math.min(page.input ? fold - 1 : fold, lines.count - LAST_LINES), 0);
  const last = lines.slice({ start, end: lines.count });
  // An agent's own prompt may look like a shell's.
  const others = last.filter((line, at) => line !== '$' || start + at + 1 !== page.input?.end);
  return rulePattern(SHELL_PROMPT).test(others.join('\n'));
}

function fitsRule(page: ScreenRegions, { rules }: Detector): boolean {
  return rules.some(
    (rule) => rule.region !== 'title' && typeof matchRule(rule, page, matchBuiltIn) !== 'string',
  );
}

/** Whether one of the kind's built-in rules fits the screen, whatever the title says. */
export function showsInterface(kind: Kind, screen: Screen): boolean {
  const { page, detector } = parseScreen(kind, screen);
  return fitsRule(page, detector);
}

/** 0 if the kind is not showing. A title counts for less than the screen, since it may be stale. */
function matchScore(kind: Kind, screen: Screen): number {
  const [first, ...others] = kind.ruleSets;
  if (kind.verification === null || others.length > 0 || !first.detector.signature) return 0;
  const { page, detector } = parseScreen(kind, screen);
  const signs = (detector.signature ?? []).filter((sign) => page.match(sign) !== null);
  if (signs.length === 0 || hasShellPrompt(page) || !fitsRule(page, detector)) return 0;
  const inTitle = signs.filter(({ region }) => region === 'title').length;
  return (signs.length > inTitle ? 2 : 0) + (inTitle > 0 ? 1 : 0);
}

/** For a pane whose processes are out of sight: the kind whose live interface it shows. */
export function identifyByScreen(screen: Screen, kinds: Kind[]): Kind | null {
  const scores = kinds.map((kind) => matchScore(kind, screen));
  return kinds[scores.indexOf(Math.max(...scores, 1))] ?? null;
}

/** Whether an agent that was known by its screen has given way to a shell. */
export function hasLeftScreen(kind: Kind, screen: Screen): boolean {
  return hasShellPrompt(parseScreen(kind, screen).page);
}
