// What the menus and buttons offer, as data.
import { mergeRequestName } from '../../main/model/actions';
import type { Agent } from '../../main/model/board';
import type { Payload, OperationName } from '../../main/model/api';
import { canDismiss } from '../../main/model/dismiss';
import { canJump as hasJumpTarget } from '../../main/model/places';
import type { RelaunchPlan } from '../../main/model/relaunch';
import { isNeedy } from '../../main/model/states';
import { fullName } from '../../main/model/wording';
import type { IconName } from '../shared/icon';
import type { Route } from './route';
import type { Shortcut } from './shortcuts';

export type Send = <Name extends OperationName>(name: Name, payload: Payload<Name>) => void;

export interface Confirmation {
  title: string;
  text: string;
  verb: string;
  /** The command that runs if the user confirms. */
  plan?: RelaunchPlan;
}

interface MenuItem {
  label: string;
  icon: IconName;
  /** A separator is drawn above this item in a menu. */
  startsSection?: true;
  shortcut?: Shortcut;
}

export type RequestAction = MenuItem & { confirm?: Confirmation } & {
    [Name in OperationName]: { name: Name; payload: Payload<Name> };
  }[OperationName];

export type Action = RequestAction | (MenuItem & { place: Route });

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

function muteAction({ id, muted }: Agent): RequestAction {
  return {
    label: muted ? 'Unmute' : 'Mute',
    icon: muted ? 'bell' : 'muted',
    shortcut: 'mute',
    name: 'setMuted',
    payload: { id, muted: !muted },
  };
}

export function hasPane({ tmux, closedAt, state }: Agent): boolean {
  return tmux !== null && closedAt === null && state !== 'closed';
}

export function canJump(agent: Agent): boolean {
  return agent.closedAt === null && agent.state !== 'closed' && hasJumpTarget(agent);
}

/** Not while a dialog shows, because the Enter after the message would answer the dialog. */
export function canMessage(agent: Agent): boolean {
  return hasPane(agent) && agent.state !== 'blocked';
}

export function messageAction({ id, question }: Agent): Action {
  const label = question === null ? 'Send a message…' : 'Reply…';
  return { label, icon: 'message', shortcut: 'write', place: { page: 'message', id } };
}

export function resumeAction(agent: Agent): RequestAction {
  const confirm = {
    title: `Resume ${fullName(agent)}?`,
    text: 'Its conversation opens again.',
    verb: 'Resume',
  };
  return { label: 'Resume', icon: 'play', name: 'resume', payload: { id: agent.id }, confirm };
}

/** The one or two things most often done with an agent, the likelier first. */
export function mainActions(agent: Agent): Action[] {
  const payload = { id: agent.id };
  const actions: (Action | false)[] = [
    canJump(agent) && {
      label: hasPane(agent) ? 'Jump to pane' : 'Jump to it',
      icon: 'enter',
      name: 'jump',
      payload,
    },
    canMessage(agent) && messageAction(agent),
    agent.state === 'blocked' && agent.question !== null && wholeAction(agent),
    agent.resumable && resumeAction(agent),
    agent.closedAt !== null && { label: 'Forget', icon: 'trash', name: 'forget', payload },
  ];
  return actions.filter((action) => action !== false);
}

export function detailsAction({ id }: Agent): Action {
  return { label: 'Details', icon: 'info', shortcut: 'details', place: { page: 'details', id } };
}

export function changesAction({ id }: Agent): Action {
  return {
    label: 'What it changed',
    icon: 'diff',
    shortcut: 'changes',
    place: { page: 'changes', id },
  };
}

/** Its request or its last reply, on a page of its own. */
export function wholeAction(agent: Agent): Action {
  const { id, state, question } = agent;
  return state === 'blocked' && question !== null
    ? {
        label: 'Answer…',
        icon: 'check',
        shortcut: 'whole',
        place: { page: 'request', agent, question },
      }
    : { label: 'Last reply', icon: 'message', shortcut: 'whole', place: { page: 'message', id } };
}

function readingActions(agent: Agent): Action[] {
  const { id, mergeRequest } = agent;
  const actions: Action[] = [
    detailsAction(agent),
    ...(agent.repository === null ? [] : [changesAction(agent)]),
    { label: 'Label…', icon: 'tag', place: { page: 'details', id, labelling: true } },
  ];
  if (mergeRequest === null) return actions;
  const label = `Open ${mergeRequestName(mergeRequest)}`;
  return [...actions, { label, icon: 'branch', name: 'openMergeRequest', payload: { id } }];
}

function attentionActions(agent: Agent, queued: boolean): Action[] {
  const { id, state } = agent;
  if (state === 'closed') return [];
  const actions: Action[] = [];
  if (canDismiss(agent))
    actions.push({
      label: 'Dismiss',
      icon: 'check',
      shortcut: 'dismiss',
      name: 'dismiss',
      payload: { id },
    });
  if (queued) actions.push(...snoozeActions(agent));
  else if (!agent.muted && (isNeedy(state) || state === 'idle')) {
    actions.push({ label: 'Mark unseen', icon: 'unseen', name: 'markUnseen', payload: { id } });
  }
  return [...actions, muteAction(agent)];
}

/** Only a linked worktree can be removed. */
export function canFinish({ repository, project }: Agent): boolean {
  return repository !== null && project !== repository;
}

export function finishAction(agent: Agent): Action {
  return { label: 'Finish…', icon: 'flag', shortcut: 'finish', place: { page: 'finish', agent } };
}

function endingActions(agent: Agent): Action[] {
  if (!hasPane(agent)) return [];
  const payload = { id: agent.id };
  const stop = {
    title: `Stop ${fullName(agent)}?`,
    text: 'Whatever it is doing is cut short. Its worktree and branch stay as they are.',
    verb: 'Stop',
  };
  const restart = {
    title: `Restart ${fullName(agent)}?`,
    text: 'Whatever it is doing is cut short.',
    verb: 'Restart',
  };
  return [
    { label: 'Restart…', icon: 'restart', name: 'restart', payload, confirm: restart },
    { label: 'Stop…', icon: 'stop', name: 'stop', payload, confirm: stop },
  ];
}

export function agentActions(agent: Agent, queued: boolean): Action[] {
  const setApart = (part: Action[]): Action[] =>
    part.map((action, index) => (index === 0 ? { ...action, startsSection: true } : action));
  return [
    ...mainActions(agent),
    ...readingActions(agent),
    ...setApart(attentionActions(agent, queued)),
    ...setApart([...endingActions(agent), ...(canFinish(agent) ? [finishAction(agent)] : [])]),
  ];
}
