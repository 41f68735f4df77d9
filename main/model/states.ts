/** Every state of an agent, worst first. */
export const STATES = [
  'blocked',
  'error',
  'stuck',
  'done',
  'retrying',
  'working',
  'unknown',
  'idle',
  'new',
  'closed',
] as const;

export type State = (typeof STATES)[number];

/** The states that put an agent in the queue. */
export const NEEDY_STATES = ['blocked', 'error', 'stuck', 'done'] as const;

export type NeedyState = (typeof NEEDY_STATES)[number];

export type Activity = 'thinking' | 'executing';

export const STATE_LABELS: Record<State, string> = {
  blocked: 'Blocked',
  error: 'Failed',
  stuck: 'Stuck',
  done: 'Finished',
  retrying: 'Retrying',
  working: 'Working',
  unknown: 'Unknown',
  idle: 'Idle',
  new: 'New',
  closed: 'Closed',
};

/** One character for each state, for menus and terminals. */
export const STATE_GLYPHS: Record<State, string> = {
  blocked: '!',
  error: '×',
  stuck: '‖',
  done: '◉',
  retrying: '↻',
  working: '●',
  unknown: '?',
  idle: '✓',
  new: '○',
  closed: '✗',
};

export function isNeedy(state: State): state is NeedyState {
  return (NEEDY_STATES as readonly State[]).includes(state);
}

/** Sorts the worse state first. */
export function compareStates(a: State, b: State): number {
  return STATES.indexOf(a) - STATES.indexOf(b);
}

export function worstOf(states: readonly State[]): State | null {
  return STATES.find((state) => states.includes(state)) ?? null;
}
