// What the menus and buttons offer, as data.
import type { Agent } from '../../main/model/board';
import type { Payload, RequestName } from '../../main/model/ipc';
import { isNeedy } from '../../main/model/states';
import type { IconName } from '../shared/icon';

export type Send = <Name extends RequestName>(name: Name, payload: Payload<Name>) => void;

export type Action = {
  [Name in RequestName]: { label: string; icon: IconName; name: Name; payload: Payload<Name> };
}[RequestName];

const SPANS = [
  { label: '15 minutes', minutes: 15 },
  { label: '1 hour', minutes: 60 },
  { label: '4 hours', minutes: 240 },
];

export const PAUSE_ACTIONS: Action[] = [
  ...SPANS.map(({ label, minutes }): Action => ({
    label: `For ${label}`,
    icon: 'snooze',
    name: 'pause',
    payload: { minutes },
  })),
  { label: 'Until I resume', icon: 'pause', name: 'pause', payload: { minutes: null } },
];

export function snoozeActions({ id }: Agent): Action[] {
  return SPANS.map(({ label, minutes }) => ({
    label: `Snooze for ${label}`,
    icon: 'snooze',
    name: 'snooze',
    payload: { id, minutes },
  }));
}

export function muteAction({ id, muted }: Agent): Action {
  return {
    label: muted ? 'Unmute' : 'Mute',
    icon: muted ? 'bell' : 'muted',
    name: 'setMuted',
    payload: { id, muted: !muted },
  };
}

/** A dialog stays in the queue until it is answered, so it can be snoozed but not dismissed. */
export function canDismiss({ state, seen }: Agent): boolean {
  return isNeedy(state) && state !== 'blocked' && !seen;
}

export function agentActions(agent: Agent, queued: boolean): Action[] {
  const { id, state } = agent;
  if (state === 'closed') return [];
  const actions: Action[] = [
    { label: 'Jump to pane', icon: 'enter', name: 'jump', payload: { id } },
  ];
  if (canDismiss(agent))
    actions.push({ label: 'Dismiss', icon: 'check', name: 'dismiss', payload: { id } });
  if (queued) actions.push(...snoozeActions(agent));
  else if (!agent.muted && (isNeedy(state) || state === 'idle')) {
    actions.push({ label: 'Mark unseen', icon: 'unseen', name: 'markUnseen', payload: { id } });
  }
  return [...actions, muteAction(agent)];
}
