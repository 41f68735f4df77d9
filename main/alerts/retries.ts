// When an alert that failed to go out is tried again. Pure.
import type { Unsent } from '../model/ledger';
import type { Need } from '../monitor/board/needs';
import { compose, type Alert } from './alert';
import { isWaiting, type Situation } from './plan';

const RETRY_AFTER_MS = [4000, 8000, 16_000];

/** One try at sending an alert one way. */
export interface Delivery extends Pick<Unsent, 'channel' | 'failures'> {
  alert: Alert;
}

export function unsentOf({ alert, channel, failures }: Delivery, now: number): Unsent {
  const { type, silent, needs } = alert;
  const episodes = needs.map(({ episode }) => episode.id);
  const seen = needs.filter(({ episode }) => episode.seen).map(({ episode }) => episode.id);
  return { type, silent, channel, episodes, seen, failures: failures + 1, at: now };
}

/** An alert that has used up its tries has no end to its wait. */
export function isDue({ failures, at }: Unsent, now: number): boolean {
  return Math.abs(now - at) >= (RETRY_AFTER_MS[failures - 1] ?? Infinity);
}

/** `fresh` are the alerts that go out now, and take the place of older ones about their episodes. */
export function planRetries(
  { ledger, needs, board, settings, unheardOf, now }: Situation,
  fresh: Alert[],
): { deliveries: Delivery[]; unsent: Unsent[] } {
  const idOf = ({ episode }: Need): string => episode.id;
  const retold = new Set(fresh.flatMap((alert) => alert.needs.map(idOf)));
  const lasting = new Map(needs.map((need) => [idOf(need), need]));
  const [deliveries, unsent]: [Delivery[], Unsent[]] = [[], []];
  for (const one of ledger.unsent ?? []) {
    const episodes = one.episodes.filter(
      (id) => !retold.has(id) && (lasting.has(id) || unheardOf.includes(id)),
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
      // Written anew, since some of its agents may have gone on, or privacy been turned on.
      const voice = { privacy: settings.privacy, sound: settings.sound && !one.silent, now };
      const alert = compose(one.type, [first, ...rest], voice);
      deliveries.push({ alert, channel: one.channel, failures: one.failures });
    } else if (episodes.length > 0) unsent.push({ ...one, episodes });
  }
  return { deliveries, unsent };
}
