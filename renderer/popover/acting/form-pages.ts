import type { Question } from '../../../main/model/board';

/**
 * Whether an answer to one request may have dealt with the other. While a form is filled in, the
 * board shows each of its pages, and its summary, as a question of its own.
 */
export function isCoveredBy(
  answered: Question | null | undefined,
  shown: Question | null,
): boolean {
  return (
    answered?.id === shown?.id || (answered?.type === 'question' && shown?.type === 'question')
  );
}
