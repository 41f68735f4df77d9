// The request that a row shows. Pure.
import { shownRequest } from '../../agents/records/request-text';
import type { Question } from '../../model/board';
import type { Episode } from '../../model/facts';
import { optionsOf } from '../../model/options';
import type { Verdict } from '../../model/verdict';

export function questionOf(episode: Episode | null, verdict: Verdict): Question | null {
  const { asks, question, dialog } = verdict;
  if (episode?.state === 'done' && asks !== null) {
    const prose = { type: 'question', text: asks, body: null } as const;
    return { id: episode.id, ...prose, complete: true, missing: null, options: [] };
  }
  if (!episode?.request || question === null) return null;
  const { text, body, missing } = shownRequest(question);
  const type = dialog ?? 'other';
  return {
    ...{ id: episode.request.id, type, text, body, complete: missing === null, missing },
    options: optionsOf(type, question.options),
    hasBoxes: question.hasBoxes ?? false,
    hasChannel: question.native?.hasChannel ?? false,
    deniesOthers: question.native?.deniesOthers ?? 0,
  };
}
