import type { Screen } from '../model/verdict';
import type { Kind } from './kind';
import { SHELL_PROMPT } from './kinds/shell';
import { matchBuiltIn, matchRule } from './match-rule';
import { Page } from './page';
import { rulePattern } from './patterns';

/** A dead agent's screen and title stay, with the shell's prompt and what follows it below. */
function hasShellBelow(page: Page): boolean {
  const below = [page.text('footer'), page.text('hints'), page.text('last-line')].join('\n');
  return rulePattern(SHELL_PROMPT).test(below);
}

function isShowing(kind: Kind, screen: Screen): boolean {
  const [{ detector }, ...others] = kind.ruleSets;
  if (kind.verification === null || others.length > 0 || !detector.signature) return false;
  const page = new Page(screen, detector.layout);
  if (!page.matchesAny(detector.signature) || hasShellBelow(page)) return false;
  // A title outlives its agent, so the screen itself has to bear it out.
  return detector.rules.some(
    (rule) => rule.region !== 'title' && typeof matchRule(rule, page, matchBuiltIn) !== 'string',
  );
}

/** For a pane whose processes are out of sight: the kind whose live interface it shows. */
export function identifyByScreen(screen: Screen, kinds: Kind[]): Kind | null {
  return kinds.find((kind) => isShowing(kind, screen)) ?? null;
}
