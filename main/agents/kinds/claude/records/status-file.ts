// The file that each Claude Code process keeps about itself: `sessions/<pid>.json`.
import type { NativeStatus } from '../../../../model/evidence';
import { preview } from '../../../records/conversation-builder';
import { count, text, time, type Fields } from '../../../records/json-fields';
import { PERMISSION, QUESTION } from '../../common';

const START_SLACK_MS = 2000;

const WAITING = new Map<string | null, Pick<NativeStatus, 'state' | 'reason' | 'dialog'>>([
  ['permission prompt', { state: 'blocked', ...PERMISSION }],
  ['input needed', { state: 'blocked', ...QUESTION }],
  // A menu that the person opened.
  ['dialog open', { state: 'idle', reason: null }],
]);

/** A killed process leaves its file behind, and a later process may get the same pid. */
export function isCurrent(file: Fields, processStartedAt: number): boolean {
  return count(file.startedAt) >= processStartedAt - START_SLACK_MS;
}

export function statusOf(file: Fields, path: string): NativeStatus | null {
  // The pane shows the agents view, and the conversation has moved to another process.
  if (file.parkedJobId) return null;
  const waitingFor = file.status === 'waiting' ? text(file.waitingFor) : null;
  const evidence = `${path}: ${text(file.status)}${waitingFor ? ` (${waitingFor})` : ''}`;
  const common = { evidence, sure: true, file: path, reason: null };
  if (file.status === 'busy') return { ...common, state: 'working' };
  if (file.status === 'idle') return { ...common, state: 'idle' };
  if (file.status === 'shell') return { ...common, state: 'idle', background: true };
  if (file.status !== 'waiting') return null;
  const waiting = WAITING.get(waitingFor) ?? {
    state: 'blocked',
    dialog: 'other',
    reason: preview(`Waiting: ${waitingFor ?? 'for you'}`),
  };
  const askedAt = waiting.state === 'blocked' ? time(file.statusUpdatedAt) : null;
  return { ...common, ...waiting, askedAt };
}
