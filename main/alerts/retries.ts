// Decides when to retry an alert that could not be sent. Pure.
import type { Unsent } from '../model/alert-log';
import type { Need } from '../monitor/board/needs';
import { compose, type Alert } from './compose';
import { isWaiting, type PlanInput } from './plan';

const RETRY_AFTER_MS = [4000, 8000, 16_000];

/** One attempt to send an alert through one channel. */
export interface Delivery extends Pick<Unsent, 'channel' | 'failures'> {
  alert: Alert;
}

export function unsentOf({ alert, channel, failures }: Delivery, now: number): Unsent {
  const { type, silent, needs } = alert;
  const episodes = needs.map(({ episode }) => episode.id);
  const seen = needs.filter(({ episode }) => episode.seen).map(({ episode }) => episode.id);
  return { type, silent, channel, episodes, seen, failures: failures + 1, at: now };
}

/** Whether it is time for the next retry. Never true once the retries are used up. */
export function isDue({ failures, at }: Unsent, now: number): boolean {
  return Math.abs(now - at) >= (RETRY_AFTER_MS[failures - 1] ?? Infinity);
}

/**
 * `fresh` are the alerts being sent now. They replace older failed alerts for the same episodes.
 */
export function planRetries(
  { alertLog, needs, board, settings, unconfirmedEpisodes, now }: PlanInput,
  fresh: Alert[],
): { deliveries: Delivery[]; unsent: Unsent[] } {
  const idOf = ({ episode }: Need): string => episode.id;
  const replaced = new Set(fresh.flatMap((alert) => alert.needs.map(idOf)));
  const lasting = new Map(needs.map((need) => [idOf(need), need]));
  const [deliveries, unsent]: [Delivery[], Unsent[]] = [[], []];
  for (const one of alertLog.unsent ?? []) {
    const episodes = one.episodes.filter(
      (id) => !replaced.has(id) && (lasting.has(id) || unconfirmedEpisodes.includes(id)),
    );
    const [first, ...rest] = episodes
      .flatMap((id) => lasting.get(id) ?? [])
      .filter((need) => isWaiting(need, now) && settings.notify[need.episode.state])
      .filter((need) => !need.episode.seen || one.seen.includes(idOf(need)));
    if (
      first &&
      [first, ...rest].some((need) => need.steady) &&
      board.pause === null &&
      isDue(one, now)
    ) {
      // Composed again, because some agents may have stopped waiting, or privacy may be on by now.
      const options = { privacy: settings.privacy, sound: settings.sound && !one.silent, now };
      const alert = compose(one.type, [first, ...rest], options);
      deliveries.push({ alert, channel: one.channel, failures: one.failures });
    } else if (episodes.length > 0) unsent.push({ ...one, episodes });
  }
  return { deliveries, unsent };
}
