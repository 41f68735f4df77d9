// Decides when to send an alert that has failed, or that is held for the phone. Pure.
import type { Unsent } from '../model/alert-log';
import { isPaired } from '../model/phone';
import type { Need } from '../monitor/board/needs';
import { compose, composeUsage, type Alert } from './compose';
import { isWaiting, type PlanInput } from './plan';
import { quotaKey } from './usage';

const MINUTE = 60_000;
const RETRY_AFTER_MS = [4000, 8000, 16_000];
/** A phone's network is often gone for longer, and nobody is there to see the failure. */
const PHONE_RETRY_AFTER_MS = [...RETRY_AFTER_MS, MINUTE, 5 * MINUTE, 15 * MINUTE];
const AWAY_MS = 2 * MINUTE;
/** A quota's alert is dropped after this long. It has no episode whose end would do that. */
const USAGE_KEPT_MS = 30 * MINUTE;

/** One attempt to send an alert through one channel. */
export interface Delivery extends Pick<Unsent, 'channel' | 'failures'> {
  alert: Alert;
}

const idOf = ({ episode }: Need): string => episode.id;

export function unsentOf({ alert, channel, failures }: Delivery, now: number): Unsent {
  const { type, silent, needs, usage } = alert;
  const seen = needs.filter(({ episode }) => episode.seen).map(idOf);
  const about = { episodes: needs.map(idOf), seen, ...(usage && { quota: quotaKey(usage) }) };
  return { type, silent, channel, ...about, failures, at: now };
}

/** Whether it is time for the next retry. Never true once the retries are used up. */
export function isDue({ channel, failures, at }: Unsent, now: number): boolean {
  const delays = channel === 'phone' ? PHONE_RETRY_AFTER_MS : RETRY_AFTER_MS;
  return Math.abs(now - at) >= (delays[failures - 1] ?? Infinity);
}

/** A first try goes to the phone only if the person is away, or has left a need waiting. */
function isTimeToSend(one: Unsent, needs: Need[], { presence, settings, now }: PlanInput): boolean {
  if (one.failures > 0) return isDue(one, now);
  const waitMs = settings.phone.afterMinutes * MINUTE;
  if (waitMs === 0 || presence.locked || (presence.idleMs ?? 0) >= AWAY_MS) return true;
  return needs.some(({ episode, looking }) => !looking && now - episode.since >= waitMs);
}

/** Composed again, because some agents may have stopped waiting, or privacy may be on by now. */
function alertIfDue(one: Unsent, lasting: Need[], input: PlanInput): Alert | null {
  const { board, settings, now } = input;
  const waiting = lasting
    .filter((need) => isWaiting(need, now) && settings.notify[need.episode.state])
    .filter((need) => !need.episode.seen || one.seen.includes(idOf(need)));
  if (board.pause !== null || !isTimeToSend(one, waiting, input)) return null;
  const isForPhone = one.channel === 'phone';
  const privacy = settings.privacy || (isForPhone && !settings.phone.showsText);
  const options = { privacy, isForPhone, sound: settings.sound && !one.silent, now };
  if (one.type === 'usage') {
    const usage = board.usage.find((quota) => quotaKey(quota) === one.quota);
    return usage && usage.usedPercent >= settings.alerts.usagePercent
      ? composeUsage(usage, options)
      : null;
  }
  const [first, ...rest] = waiting;
  return first && waiting.some((need) => need.steady)
    ? compose(one.type, [first, ...rest], options)
    : null;
}

/**
 * `fresh` are the alerts being sent now. They replace older unsent alerts for the same episodes, and
 * are held for the phone. A digest is not, since it greets a person who is back at the desk.
 * `awaitsAbsence` says that an alert would go to the phone if the person were away.
 */
export function planRetries(
  input: PlanInput,
  fresh: Alert[],
): { deliveries: Delivery[]; unsent: Unsent[]; awaitsAbsence: boolean } {
  const { alertLog, needs, settings, unconfirmedEpisodes, now } = input;
  const forPhone = fresh.filter(({ type }) => type !== 'digest');
  const older = (alertLog.unsent ?? []).map((one) => {
    const replacing = one.channel === 'phone' ? forPhone : fresh;
    const replaced = replacing.flatMap((alert) => alert.needs.map(idOf));
    return { ...one, episodes: one.episodes.filter((id) => !replaced.includes(id)) };
  });
  const held = forPhone.map((alert) => unsentOf({ alert, channel: 'phone', failures: 0 }, now));

  const lasting = new Map(needs.map((need) => [idOf(need), need]));
  const [deliveries, unsent]: [Delivery[], Unsent[]] = [[], []];
  const ifAway = { ...input, presence: { idleMs: null, locked: true } };
  let awaitsAbsence = false;
  for (const one of [...older, ...held]) {
    if (one.channel === 'phone' && !isPaired(settings.phone)) continue;
    const episodes = one.episodes.filter(
      (id) => lasting.has(id) || unconfirmedEpisodes.includes(id),
    );
    if (one.type === 'usage' ? now - one.at > USAGE_KEPT_MS : episodes.length === 0) continue;
    const its = episodes.flatMap((id) => lasting.get(id) ?? []);
    const alert = alertIfDue(one, its, input);
    awaitsAbsence ||= alert === null && alertIfDue(one, its, ifAway) !== null;
    if (alert) deliveries.push({ alert, channel: one.channel, failures: one.failures });
    else unsent.push({ ...one, episodes });
  }
  return { deliveries, unsent, awaitsAbsence };
}
