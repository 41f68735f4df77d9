// Estimates when a working agent will be done, from its pace so far. Pure.
import type { WorkDone } from '../../agents/screen/work-done';
import type { Eta } from '../../model/actions';

export interface Estimate {
  eta: Eta | null;
  /** The point from which its pace is measured. */
  from: { done: number; at: number } | null;
}

const SHORTEST_PACE_MS = 3000;

/** The time moves only when the work does, so that the board does not change with the clock. */
export function estimate(
  work: WorkDone | null,
  before: Estimate | undefined,
  workingSince: number,
  now: number,
): Estimate {
  if (work === null) return { eta: null, from: null };
  const { eta: last = null, from = null } = before ?? {};
  const goesOn = last?.basis === work.basis && last.total === work.total && last.done <= work.done;
  if (goesOn && last.done === work.done) return { eta: last, from };
  // When first seen, a list of tasks is taken to be as old as the turn. A counter may have begun later.
  const first =
    work.basis === 'todos' ? { done: 0, at: workingSince } : { done: work.done, at: now };
  const start = goesOn && from !== null ? from : first;
  const [steps, elapsed] = [work.done - start.done, now - start.at];
  const hasPace = steps > 0 && elapsed >= SHORTEST_PACE_MS;
  const at = hasPace ? new Date(now + ((work.total - work.done) * elapsed) / steps) : null;
  return { eta: { ...work, at: at?.toISOString() ?? null }, from: start };
}
