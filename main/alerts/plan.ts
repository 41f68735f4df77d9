// Decides which alerts to send, and when. Pure.
import type { Board } from '../model/board';
import type { AlertLog, SentRecord } from '../model/alert-log';
import type { Settings } from '../model/settings';
import { LATELY_MS, type Presence } from '../monitor/state/in-view';
import { isSnoozed } from '../monitor/state/episode';
import type { Need } from '../monitor/board/needs';
import { awaitsChoice, compose, type Alert, type NeedAlertType } from './compose';

export interface PlanInput {
  board: Board;
  needs: Need[];
  alertLog: AlertLog;
  settings: Settings;
  presence: Presence;
  /** Ids of episodes saved by an earlier run, whose hosts have not answered yet. */
  unconfirmedEpisodes: string[];
  now: number;
}

export const HOLD_REASONS = {
  muted: 'the agent is muted',
  snoozed: 'it is snoozed',
  off: 'alerts for this state are off',
  subagent: 'a subagent has finished',
  told: 'it has been announced already',
  failed: 'its alert failed to go out',
  seen: 'you have seen it',
  unsteady: 'it has only just appeared, or is going away',
  'tool-running': 'a tool is running, and may be silent for long',
  paused: 'alerts are paused',
  'too-soon': 'finished turns wait to be announced together',
  'same-limit': 'this usage limit has been announced already',
  gathering: 'other agents are stopping at the same moment',
} as const;

export type HoldReason = keyof typeof HOLD_REASONS;

export interface Plan {
  alerts: Alert[];
  /** Why an episode gets no first alert now, by agent id. */
  held: Map<string, HoldReason>;
  alertLog: AlertLog;
}

const MINUTE = 60_000;
export const ABSENCE_MS = 5 * MINUTE;
const SUMMARY_FROM = 3;
const GATHER_MS = 1000;
const BURST_MS = 3000;
const SAME_RESET_MS = 5 * MINUTE;
const SAME_ONSET_MS = 15 * MINUTE;
export const NOT_SENT: SentRecord = { at: null, reminded: false, reset: false };

export function planAlerts(input: PlanInput): Plan {
  return new Planner(input).plan();
}

/** Whether the agent is still waiting for the user: it is neither muted nor snoozed. */
export function isWaiting({ agent, episode }: Need, now: number): boolean {
  return !agent.muted && !isSnoozed(episode, now);
}

class Planner {
  private readonly alerts: Alert[] = [];
  private readonly held = new Map<string, HoldReason>();
  private readonly sent: AlertLog['told'] = {};
  private readonly needs: Need[];
  /** A digest waits only for a need that has just appeared, and will tell of the others too. */
  private isDigestComing = false;

  constructor(private readonly input: PlanInput) {
    const rank = ({ agent }: Need): number => {
      const place = input.board.queue.indexOf(agent.id);
      return place < 0 ? input.board.queue.length : place;
    };
    this.needs = input.needs.toSorted((a, b) => rank(a) - rank(b));
    // Snoozed episodes are dropped from the log, so they alert again when the snooze ends.
    const awake = input.needs.filter(({ episode }) => !isSnoozed(episode, input.now));
    for (const id of [...awake.map(({ episode }) => episode.id), ...input.unconfirmedEpisodes]) {
      const record = input.alertLog.told[id];
      if (record) this.sent[id] = record;
    }
  }

  plan(): Plan {
    const digestOwed = this.planDigest();
    const due = this.needs.filter((need) => {
      const reason = this.holdReason(need);
      if (reason) this.held.set(need.agent.id, reason);
      return reason === null;
    });
    this.planFinished(due.filter((need) => need.episode.state === 'done'));
    this.planUrgent(due.filter((need) => need.episode.state !== 'done'));
    if (this.input.board.pause === null) {
      this.planReminders();
      this.planLimitResets();
    }
    return { alerts: this.alerts, held: this.held, alertLog: { told: this.sent, digestOwed } };
  }

  private isAlertWanted(need: Need): boolean {
    return isWaiting(need, this.input.now) && this.input.settings.notify[need.episode.state];
  }

  private holdReason(need: Need): HoldReason | null {
    const { agent, episode } = need;
    if (agent.muted) return 'muted';
    if (isSnoozed(episode, this.input.now)) return 'snoozed';
    if (!this.input.settings.notify[episode.state]) return 'off';
    if (this.sentRecordOf(need).at !== null) {
      const hasFailed = this.input.alertLog.unsent?.some(
        (one) => one.failures > 0 && one.episodes.includes(episode.id),
      );
      return hasFailed ? 'failed' : 'told';
    }
    if (episode.seen) return 'seen';
    if (!need.steady) return 'unsteady';
    if (this.isDigestComing) return 'gathering';
    return routineReason(need) ?? (this.input.board.pause === null ? null : 'paused');
  }

  /** Sends the digest after a pause or an absence. Returns whether a digest is still owed. */
  private planDigest(): boolean {
    const { board, presence, alertLog, settings } = this.input;
    if (!settings.alerts.digest) return false;
    if (board.pause !== null || (presence.idleMs ?? 0) >= ABSENCE_MS) return true;
    if (!alertLog.digestOwed) return false;
    const waiting = this.needs.filter(
      (need) => board.queue.includes(need.agent.id) && this.isAlertWanted(need),
    );
    const back = !presence.locked && (presence.idleMs ?? 0) < LATELY_MS;
    this.isDigestComing = back && waiting.some((need) => !need.steady && this.isFresh(need));
    if (!back || this.isDigestComing) return true;
    const unattended = waiting.filter((need) => !need.looking && routineReason(need) === null);
    for (const need of unattended) {
      const { at, reminded } = this.sentRecordOf(need);
      const overdue = this.isReminderDue(need);
      this.mark([need], { at: at ?? this.input.now, reminded: reminded || overdue });
    }
    this.addAlert('digest', unattended);
    return false;
  }

  private planFinished(finished: Need[]): void {
    this.announce('finished', finished.filter(awaitsChoice));
    const due = finished.filter((need) => !awaitsChoice(need));
    const waitMs = this.input.settings.alerts.finishedAfterMinutes * MINUTE;
    if (!due.some((need) => this.input.now - need.episode.since >= waitMs)) {
      return this.hold(due, 'too-soon');
    }
    this.announce('finished', due);
  }

  private planUrgent(due: Need[]): void {
    const { now } = this.input;
    const othersComing = this.needs.some(
      (need) =>
        this.held.get(need.agent.id) === 'unsteady' &&
        need.episode.state !== 'done' &&
        this.isFresh(need),
    );
    if (othersComing && due.every((need) => this.isFresh(need))) return this.hold(due, 'gathering');

    for (const group of groupByLimit(due.filter((need) => need.usageLimit))) {
      const announced = this.needs.some(
        (other) => group[0] && sameLimit(other, group[0]) && this.sentRecordOf(other).at !== null,
      );
      if (announced) {
        this.hold(group, 'same-limit');
        this.mark(group, { at: now });
      } else this.announce('limit', group);
    }

    const single = due.filter((need) => !need.usageLimit);
    const justSent = this.needs.filter((need) => {
      const { at } = this.sentRecordOf(need);
      const urgent = need.episode.state !== 'done' && !need.usageLimit && !need.episode.seen;
      return urgent && at !== null && at < now && now - at < BURST_MS;
    });
    if (single.length > 0 && single.length + justSent.length >= SUMMARY_FROM) {
      const all = this.needs.filter((need) => single.includes(need) || justSent.includes(need));
      this.mark(single, { at: now });
      this.addAlert('summary', all, justSent.length > 0);
      return;
    }
    for (const need of single) {
      if (need.episode.state !== 'done') this.announce(need.episode.state, [need]);
    }
  }

  private planReminders(): void {
    const due = this.needs.filter(
      (need) =>
        this.isReminderDue(need) &&
        !this.sentRecordOf(need).reminded &&
        this.isAlertWanted(need) &&
        need.steady &&
        !need.looking &&
        this.held.get(need.agent.id) !== 'gathering',
    );
    this.mark(due, { reminded: true });
    this.addAlert('reminder', due);
  }

  private isReminderDue(need: Need): boolean {
    const waitMs = this.input.settings.alerts.remindAfterMinutes * MINUTE;
    const { state, since, snoozedUntil } = need.episode;
    const from = Math.max(this.sentRecordOf(need).at ?? since, snoozedUntil ?? 0);
    return state === 'blocked' && waitMs > 0 && this.input.now - from >= waitMs;
  }

  private planLimitResets(): void {
    if (!this.input.settings.alerts.limitReset) return;
    const limited = this.needs.filter(
      (need) =>
        need.usageLimit &&
        need.steady &&
        this.isAlertWanted(need) &&
        !this.sentRecordOf(need).reset,
    );
    for (const group of groupByLimit(limited)) {
      const times = group.flatMap((need) => need.episode.resetsAt ?? []);
      if (times.length === 0 || Math.max(...times) > this.input.now) continue;
      this.mark(group, { reset: true });
      this.addAlert('limit-reset', group);
    }
  }

  private isFresh(need: Need): boolean {
    return this.input.now - need.noticedAt < GATHER_MS;
  }

  private sentRecordOf(need: Need): SentRecord {
    return this.sent[need.episode.id] ?? NOT_SENT;
  }

  private mark(needs: Need[], changes: Partial<SentRecord>): void {
    for (const need of needs)
      this.sent[need.episode.id] = { ...this.sentRecordOf(need), ...changes };
  }

  private hold(needs: Need[], reason: HoldReason): void {
    for (const need of needs) this.held.set(need.agent.id, reason);
  }

  private announce(type: NeedAlertType, needs: Need[]): void {
    this.mark(needs, { at: this.input.now });
    this.addAlert(type, needs);
  }

  private addAlert(type: NeedAlertType, [first, ...rest]: Need[], quietly = false): void {
    if (first === undefined) return;
    const { privacy, sound } = this.input.settings;
    const options = { privacy, sound: sound && !quietly, now: this.input.now };
    this.alerts.push(compose(type, [first, ...rest], options));
  }
}

/** The hold reason for routine events, which never get an alert. Null for any other event. */
function routineReason({ agent, episode }: Need): HoldReason | null {
  if (episode.state === 'done' && agent.parent !== null) return 'subagent';
  return episode.state === 'stuck' && agent.activity === 'executing' ? 'tool-running' : null;
}

/**
 * Whether two agents seem to have hit the same account's usage limit, judged by the reset time, or
 * else by when they hit it.
 */
function sameLimit(a: Need, b: Need): boolean {
  const [first, second] = [a.episode.resetsAt, b.episode.resetsAt];
  const together =
    first === null || second === null
      ? Math.abs(a.episode.since - b.episode.since) < SAME_ONSET_MS
      : Math.abs(first - second) < SAME_RESET_MS;
  const sameAccount = a.agent.kind === b.agent.kind && a.agent.host === b.agent.host;
  return a.usageLimit && b.usageLimit && sameAccount && together;
}

function groupByLimit(needs: Need[]): Need[][] {
  const groups: Need[][] = [];
  for (const need of needs) {
    const group = groups.find((members) => members.every((member) => sameLimit(member, need)));
    if (group) group.push(need);
    else groups.push([need]);
  }
  return groups;
}
