// The rows of agents whose process has ended: how they are made, and when they go. Pure.
import { resumeCommand } from '../../agents/records';
import type { Card } from '../../model/agent-card';
import type { AgentFacts, Closed } from '../../model/facts';
import type { Listing, Pane } from '../../tmux/listing';
import { newEpisode } from './episode';
import { isAtWork } from './track';

const HOUR_MS = 3_600_000;
const MAX_CLOSED = 100;

export function closeAgent(facts: AgentFacts, card: Card, now: number): Closed {
  // A run with no pane is read too seldom to see its last turn end.
  const midTurn = card.place !== null && isAtWork(facts);
  return {
    ...{ card, muted: facts.muted, state: 'closed', since: now, episode: null },
    ...{ inTurn: false, stalledOn: null, requests: facts.requests },
    reason: midTurn ? 'Exited in mid-turn' : null,
    interrupted: false,
  };
}

/** Whether a closed agent's conversation can be opened again. */
export function isResumable({ kind, conversation, record, child }: Card): boolean {
  if (child || conversation === null || record === null) return false;
  return resumeCommand(kind, conversation) !== null;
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
  if (!failure || asked) return closed;
  // It may have been taken for failed before tmux could give the exact cause.
  return closed.episode ? { ...closed, reason: failure } : crashed(id, closed, failure);
}

/** The ids of closed rows that have expired, or whose conversation or pane now belongs to another row. */
export function outlived(
  closed: ReadonlyMap<string, Closed>,
  running: Card[],
  keepHours: number,
  now: number,
): string[] {
  // When a server is killed, an agent's child can outlive it for a moment and be found by itself.
  const wentDown = new Set(
    [...closed.values()].flatMap((one) => (one.interrupted ? one.card.conversation : [])),
  );
  const isLeftover = ({ place, outside, conversation }: Card): boolean =>
    place === null && outside === 'none' && wentDown.has(conversation);
  const conversations = new Set(
    running.flatMap((card) => (isLeftover(card) ? [] : card.conversation)),
  );
  const newestFirst = [...closed].sort(([, a], [, b]) => b.since - a.since);
  const counts = { inPane: 0, headless: 0 };
  return newestFirst.flatMap(([id, { card, since, episode, interrupted }]) => {
    if (isLeftover(card)) return id;
    const superseded = card.conversation !== null && conversations.has(card.conversation);
    conversations.add(card.conversation);
    const isUnseen = episode?.seen === false;
    const replaced =
      !isUnseen && card.record === null && running.some((other) => sharesPane(card, other));
    // Scripts can start headless runs by the hundred, so those have a limit of their own.
    const sort = card.place === null ? 'headless' : 'inPane';
    const hours = card.child ? Math.min(keepHours, 1) : keepHours;
    // The offer to resume it has to outlast a weekend.
    const isOffered = interrupted && keepHours > 0;
    const expired = !isUnseen && !isOffered && Math.abs(now - since) >= hours * HOUR_MS;
    const surplus = ++counts[sort] > (sort === 'headless' ? MAX_CLOSED / 5 : MAX_CLOSED);
    return superseded || replaced || expired || surplus ? id : [];
  });
}

export function sharesPane(a: Card, b: Card): boolean {
  if (a.place === null || b.place === null) return false;
  return a.host === b.host && a.place.socket === b.place.socket && a.place.pane === b.place.pane;
}
