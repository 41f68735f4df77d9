// One day of work and waiting. Times are ISO 8601 strings.

export const TIMELINE_VERSION = 1;
export const HISTORY_DAYS = 7;

/** `working` includes retrying and stuck. Time in any other state is a gap in the lane. */
export const PERIOD_STATES = ['working', 'blocked'] as const;
export type PeriodState = (typeof PERIOD_STATES)[number];

export interface Lane {
  /** The agent's id; the latest, if its conversation was resumed. It may have left the board. */
  id: string;
  kind: string;
  name: string;
  host: string;
  project: string | null;
  /** Another agent started it. Its lane follows that agent's. */
  child: boolean;
  /**
   * Periods in order, clipped to the day. A period that is still open ends at the timeline's `now`.
   */
  spells: { state: PeriodState; from: string; to: string }[];
  workingMs: number;
  blockedMs: number;
}

/** The output of `timeline --json`. */
export interface Timeline {
  version: typeof TIMELINE_VERSION;
  /** The local midnights around the day. */
  from: string;
  to: string;
  now: string;
  /** False while history is turned off. */
  recording: boolean;
  /** In the order in which they began. */
  lanes: Lane[];
  workingMs: number;
  /** The time that agents spent blocked, waiting for the person, added up over all lanes. */
  waitingMs: number;
}
