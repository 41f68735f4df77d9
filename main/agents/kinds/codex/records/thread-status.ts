// A thread's status, from its rollout and from the daemon. Pure.
import type { NativeStatus } from '../../../../model/evidence';
import type { NativeRequest } from '../../../../model/request';
import { PERMISSION, QUESTION } from '../../common';
import { isActive, isWaiting, type LoadedThread } from './loaded-threads';
import type { Rollout } from './rollout';

const START_SLACK_MS = 1000;

type Status = Omit<NativeStatus, 'sure'>;

/** A rollout cannot tell a dialog from a running tool, so it never says `blocked`. */
export function recordedStatus(rollout: Rollout, path: string, startedAt: number): Status | null {
  const { turn, failure, requests } = rollout;
  // A turn that a killed process began is never ended in the record.
  if (turn === null || (turn.at ?? 0) < startedAt - START_SLACK_MS) return null;
  return {
    state: turn.state,
    interrupted: turn.interrupted,
    reason: turn.state === 'error' ? failure : null,
    evidence: `${path}: ${turn.event}`,
    requests,
  };
}

/** `family` starts with the thread itself. Only the rollout knows how a turn ended. */
export function liveStatus(
  family: LoadedThread[],
  requests: NativeRequest[],
  recorded: Status | null,
): Status {
  const waiting = family.find(isWaiting);
  const [own] = family;
  const evidence = `Codex's daemon: ${(waiting ?? own)?.activity}`;
  const common = { evidence, reason: null, isPushed: true };
  if (waiting) {
    const isQuestion = requests[0] ? requests[0].type === 'question' : waiting.activity === 'input';
    return { ...common, ...(isQuestion ? QUESTION : PERMISSION), state: 'blocked', requests };
  }
  if (family.some((one) => one.parent === null && isActive(one))) {
    return { ...common, state: 'working' };
  }
  const background = family.some(isActive);
  if (recorded && recorded.state !== 'working') return { ...recorded, background, isPushed: true };
  return { ...common, state: own?.activity === 'error' ? 'error' : 'idle', background };
}
