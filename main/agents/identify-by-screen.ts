import type { Screen } from '../model/verdict';
import type { Kind } from './kind';
import { SHELL_PROMPT } from './kinds/shell';
import { matchBuiltIn, matchRule } from './match-rule';
import { Page } from './page';
import { rulePattern } from './patterns';

const LAST_LINES = 3;

/** A dead agent's screen and title stay, and the shell prints its prompt where the cursor was. */
function hasShellPrompt(page: Page): boolean {
  const { lines, fold } = page;
  const start = Math.max(Math.min(page.input ? fold - 1 : fold, lines.count - LAST_LINES), 0);
  return rulePattern(SHELL_PROMPT).test(lines.textOf({ start, end: lines.count }));
}

function isShowing(kind: Kind, screen: Screen): boolean {
  const [{ detector }, ...others] = kind.ruleSets;
  if (kind.verification === null || others.length > 0 || !detector.signature) return false;
  const page = new Page(screen, detector.layout);
  if (!page.matchesAny(detector.signature) || hasShellPrompt(page)) return false;
  // A title outlives its agent, so the screen itself has to bear it out.
  return detector.rules.some(
    (rule) => rule.region !== 'title' && typeof matchRule(rule, page, matchBuiltIn) !== 'string',
  );
}

/** For a pane whose processes are out of sight: the kind whose live interface it shows. */
export function identifyByScreen(screen: Screen, kinds: Kind[]): Kind | null {
  return kinds.find((kind) => isShowing(kind, screen)) ?? null;
}
