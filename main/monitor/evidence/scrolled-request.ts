// A dialog that is taller than its pane is told from the next by what tmux's history holds of it.
import { classify, type Kind } from '../../agents';
import type { Screen, Verdict } from '../../model/verdict';
import { historyOf } from '../../tmux/capture';
import type { TmuxServer } from '../../tmux/server';

/**
 * Only the identity takes from the history. An agent that redraws leaves lines there twice, or not
 * at all, so the history is never shown as the request.
 */
export async function withScrolledPart(
  verdict: Verdict,
  where: { kind: Kind; screen: Screen; tmux: TmuxServer; pane: string },
): Promise<Verdict> {
  const { kind, screen, tmux, pane } = where;
  const { question } = verdict;
  if (!question?.lacksTop) return verdict;
  const shown = screen.text.trimEnd();
  let history = (await historyOf(tmux, pane)).trimEnd();
  // Clearing the screen for a redraw pushes a copy of it into the history.
  while (history.endsWith(shown)) history = history.slice(0, -shown.length).trimEnd();
  if (history === '') return verdict;
  const whole = classify(kind, { ...screen, text: `${history}\n${screen.text}` }).question;
  const identity =
    whole?.lacksTop === false ? whole.identity : [question.identity, history].join('\0');
  return { ...verdict, question: { ...question, identity } };
}
