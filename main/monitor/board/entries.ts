// Gives every agent of the list the one shape that the board is made from. Pure.
import { builtInKind } from '../../agents/kinds';
import { LOCAL } from '../../hosts/local';
import { NO_CONTEXT, type AgentContext } from '../../model/actions';
import type { Card } from '../../model/agent-card';
import { isInPane, type AgentList, type InPane, type Running } from '../state/agent-list';
import { reasonOf, type Entry } from './build-board';

/** What the monitor knows beyond the list. */
export interface Lookups {
  /** Its tmux server, or for a headless agent its host, has stopped answering. */
  isLost(card: Card): boolean;
  /** Why an agent that is not known to have ended cannot be read. */
  whyUnreachable(agent: string): string | undefined;
  isDisplaced(card: Card): boolean;
  contextOf(row: InPane): AgentContext;
}

const NOT_RUNNING = {
  verdict: null,
  subagents: 0,
  context: NO_CONTEXT,
  contextUse: null,
  usage: [],
};

export function entriesOf(agents: AgentList, known: Lookups): Entry[] {
  const labelOf = (id: string, card: Card): string | null =>
    agents.labels.of(id, card.conversation);
  const running = [...agents.running].map(([id, row]): Entry => {
    const { agent, card, track, records } = row;
    const why = known.isLost(card) ? whatIsSilent(card) : known.whyUnreachable(id);
    return {
      id,
      card,
      lost: why !== undefined,
      facts: track,
      verdict: track.verdict,
      reason: why ?? offerOf(row) ?? reasonOf(track, agent.screen?.text ?? null, hintOf(row)),
      label: labelOf(id, card),
      subagents: records.native?.subagents ?? 0,
      context: isInPane(row) ? known.contextOf(row) : NO_CONTEXT,
      contextUse: records.native?.context ?? null,
      usage: (records.native?.usage ?? []).map(({ at, ...quota }) => ({
        at,
        usage: { kind: card.kind, host: card.host, ...quota },
      })),
    };
  });
  const missing = [...agents.missing].flatMap(([id, { facts, card }]): Entry[] => {
    const why = known.whyUnreachable(id);
    if (!card || (card.host === LOCAL && !why && !known.isLost(card))) return [];
    const [reason, label] = [why ?? whatIsSilent(card), labelOf(id, card)];
    return [{ ...NOT_RUNNING, id, card, facts, reason, label, lost: true }];
  });
  const closed = [...agents.closed].map(([id, facts]): Entry => {
    const { card, reason, interrupted } = facts;
    const [displaced, label] = [known.isDisplaced(card), labelOf(id, card)];
    return { ...NOT_RUNNING, id, card, facts, reason, label, displaced, interrupted };
  });
  return [...running, ...missing, ...closed];
}

/** A request with no pane and no channel cannot be answered from here, and a hook may change that. */
function offerOf({ agent, track: { state, verdict }, records: { hint } }: Running): string | null {
  if (!hint || state !== 'blocked' || agent.place === 'tmux') return null;
  return verdict.reason ? `${verdict.reason}. ${hint}` : hint;
}

/** What the person could do so that an agent with no screen can be read. */
function hintOf({ agent: { kind }, records }: Running): string {
  if (records.hint) return records.hint;
  const { hooks, requestHook } = builtInKind(kind.id) ?? {};
  if (hooks) return `\`panelight hooks install ${kind.id}\` would tell it.`;
  return `A ${requestHook ? `${requestHook} ` : ''}hook that runs \`panelight report\` would tell it.`;
}

function whatIsSilent({ host, place }: Card): string {
  if (host !== LOCAL) return `${host} does not answer`;
  return place ? 'tmux does not answer' : 'Processes cannot be listed';
}
