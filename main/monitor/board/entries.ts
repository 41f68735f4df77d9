// Gives every agent of the roster the one shape that the board is made from.
import { LOCAL } from '../../hosts/local';
import { NO_CONTEXT, type AgentContext } from '../../model/actions';
import type { Card } from '../../model/card';
import { reasonOf, type Entry, type Row } from './build-board';
import type { AgentList } from '../state/agent-list';

/** What the monitor knows beyond the roster. */
export interface Circumstances {
  /** Its tmux server, or for a headless agent its host, has stopped answering. */
  isLost(card: Card): boolean;
  /** Why an agent that is not known to have ended cannot be read. */
  whyUnreachable(agent: string): string | undefined;
  isDisplaced(card: Card): boolean;
  subagentsOf(agent: string): number;
  contextOf(row: Row): AgentContext;
}

const NO_PROCESS = { verdict: null, subagents: 0, context: NO_CONTEXT };

export function entriesOf(roster: AgentList, known: Circumstances): Entry[] {
  const labelOf = (id: string, card: Card): string | null =>
    roster.labels.of(id, card.conversation);
  const open = roster.running.map(([id, row]): Entry => {
    const { card, track } = row;
    const inPane = 'sighting' in row;
    const why = known.isLost(card) ? silence(card) : known.whyUnreachable(id);
    return {
      id,
      card,
      lost: why !== undefined,
      facts: track,
      verdict: track.verdict,
      reason: why ?? reasonOf(track, inPane ? row.sighting.screen.text : null),
      label: labelOf(id, card),
      subagents: known.subagentsOf(id),
      context: inPane ? known.contextOf(row) : NO_CONTEXT,
    };
  });
  // From an earlier run, on a host or a server that has not answered since.
  const unheard = [...roster.remembered].flatMap(([id, { facts, card }]): Entry[] => {
    const why = known.whyUnreachable(id);
    if (!card || (card.host === LOCAL && !why && !known.isLost(card))) return [];
    const [reason, label] = [why ?? silence(card), labelOf(id, card)];
    return [{ ...NO_PROCESS, id, card, facts, reason, label, lost: true }];
  });
  const gone = [...roster.closed].map(([id, facts]): Entry => {
    const { card, reason } = facts;
    const [displaced, label] = [known.isDisplaced(card), labelOf(id, card)];
    return { ...NO_PROCESS, id, card, facts, reason, label, displaced };
  });
  return [...open, ...unheard, ...gone];
}

function silence({ host, place }: Card): string {
  if (host !== LOCAL) return `${host} does not answer`;
  return place ? 'tmux does not answer' : 'Processes cannot be listed';
}
