// The rows of agents that have gone. Pure.
import type { Card } from '../../model/card';
import type { AgentFacts, Closed } from '../../model/facts';
import type { Listing, Pane } from '../../tmux/listing';
import { newEpisode } from './episode';
import { isAtWork } from './track';

const HOUR_MS = 3_600_000;
const MAX_CLOSED = 100;

export function closeAgent(facts: AgentFacts, card: Card, now: number): Closed {
  const midTurn = card.place !== null && isAtWork(facts);
  return {
    ...{ card, muted: facts.muted, state: 'closed', since: now, episode: null },
    ...{ inTurn: false, stalledOn: null, requests: facts.requests },
    reason: midTurn ? 'Exited in mid-turn' : null,
  };
}

export function crashed(id: string, closed: Closed, reason: string): Closed {
  return {
    ...closed,
    reason,
    state: 'error',
    episode: newEpisode(id, 'error', null, closed.since),
  };
}

/** Its pane, if this listing of its server still has it. */
export function paneOf({ place }: Card, listing: Listing | null): Pane | undefined {
  if (!place || listing?.server !== place.server) return undefined;
  return listing.panes.find(({ id, pid }) => id === place.pane && pid === place.panePid);
}

/** A pane that tmux keeps (`remain-on-exit`) tells how its program ended. Closing it ends an error. */
export function withExit(id: string, closed: Closed, pane: Pane | undefined): Closed {
  if (!pane) return closed.episode ? { ...closed, state: 'closed', episode: null } : closed;
  const { signal, status } = pane.exit ?? {};
  const asked = pane.stopped.some((pid) => pid === closed.card.process?.pid || pid === pane.pid);
  const failure = signal ? `Killed by signal ${signal}` : status && `Exited with status ${status}`;
  return failure && !asked && !closed.episode ? crashed(id, closed, failure) : closed;
}

/** Those that have expired, or whose conversation or pane has gone on in another row. */
export function outlived(
  closed: ReadonlyMap<string, Closed>,
  running: Card[],
  keepHours: number,
  now: number,
): string[] {
  const talks = new Set(running.map((card) => card.conversation));
  const newestFirst = [...closed].sort(([, a], [, b]) => b.since - a.since);
  const ranks = { lasting: 0, passing: 0 };
  return newestFirst.flatMap(([id, { card, since, episode }]) => {
    const superseded = card.conversation !== null && talks.has(card.conversation);
    talks.add(card.conversation);
    const isUnseen = episode?.seen === false;
    const replaced =
      !isUnseen && card.record === null && running.some((other) => sharesPane(card, other));
    // Scripts can start such runs by the hundred, and they must not push the person's own out.
    const sort = card.place === null ? 'passing' : 'lasting';
    const hours = card.child ? Math.min(keepHours, 1) : keepHours;
    const expired = !isUnseen && Math.abs(now - since) >= hours * HOUR_MS;
    const surplus = ++ranks[sort] > (sort === 'passing' ? MAX_CLOSED / 5 : MAX_CLOSED);
    return superseded || replaced || expired || surplus ? id : [];
  });
}

export function sharesPane(a: Card, b: Card): boolean {
  if (a.place === null || b.place === null) return false;
  return a.host === b.host && a.place.socket === b.place.socket && a.place.pane === b.place.pane;
}
