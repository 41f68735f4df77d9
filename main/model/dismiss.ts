import type { Agent } from './board';
import { isNeedy } from './states';

/** A dialog stays in the queue until it is answered, so it can be snoozed but not dismissed. */
export function canDismiss({ state, seen }: Pick<Agent, 'state' | 'seen'>): boolean {
  return isNeedy(state) && state !== 'blocked' && !seen;
}
