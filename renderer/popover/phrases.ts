import type { Agent } from '../../main/model/board';
import { STATE_LABELS } from '../../main/model/states';
import { detailOf, fullName, locationOf } from '../../main/model/wording';

/** `13:57`, with the weekday if that is not today. */
export function timeOfDay(time: string, now = new Date()): string {
  const date = new Date(time);
  const weekday = date.toDateString() === now.toDateString() ? undefined : 'short';
  return date.toLocaleTimeString(undefined, { weekday, hour: 'numeric', minute: '2-digit' });
}

/** The state in a word, or for an agent at work, what kind of work. */
export function statusOf({ state, activity }: Agent): string {
  if (state !== 'working' || activity === null) return STATE_LABELS[state];
  return activity === 'thinking' ? 'Thinking' : 'Executing';
}

/** What a screen reader says for a card or a row. It has no clock, so it is not read anew. */
export function spokenLabel(agent: Agent, kindLabel: string): string {
  return [
    fullName(agent),
    statusOf(agent),
    detailOf(agent),
    kindLabel,
    locationOf(agent),
    agent.background && 'background work',
    agent.muted && 'muted',
    agent.snoozedUntil !== null && 'snoozed',
  ]
    .filter(Boolean)
    .join(', ');
}
