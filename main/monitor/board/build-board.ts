// Makes the board from its entries. Pure.
import type { AgentContext } from '../../model/actions';
import {
  BOARD_VERSION,
  type Agent,
  type Board,
  type ContextUse,
  type Problem,
} from '../../model/board';
import type { Card } from '../../model/agent-card';
import type { AgentFacts, PauseFact } from '../../model/facts';
import type { Settings } from '../../model/settings';
import { compareStates, isNeedy, worstOf, type State } from '../../model/states';
import type { Verdict } from '../../model/verdict';
import { questionOf } from './question';
import { arrange } from './row-order';
import type { UsageKeeper, UsageReading } from './usage';
import { isResumable } from '../state/closed-agents';
import { isSnoozed } from '../state/episode';
import { isOversize, OVERSIZE_REASON } from '../discovery/pane-limits';
import type { Track } from '../state/track';

/** Any agent, as the board is made from it. */
export interface Entry {
  id: string;
  card: Card;
  facts: AgentFacts;
  /** Null unless it is running and has been read. */
  verdict: Verdict | null;
  reason: string | null;
  /** Its server or its host does not answer, so nothing is known of it. */
  lost?: boolean;
  /** Its pane's id has gone to another agent, or to another run of tmux. */
  displaced?: boolean;
  interrupted?: boolean;
  label: string | null;
  subagents: number;
  context: AgentContext;
  contextUse: ContextUse | null;
  usage: UsageReading[];
}

export interface BoardInput {
  entries: Entry[];
  groupBy: Settings['groupBy'];
  problems: Problem[];
  pause: PauseFact | null;
  quotas: UsageKeeper;
  now: number;
}

export function buildBoard(input: BoardInput): Board {
  const ancestors = new Map(input.entries.map((one) => [one.id, ancestorsOf(one, input.entries)]));
  const agents = arrange(
    input.entries.map((entry) => toAgent(entry, input.now)),
    (id) => ancestors.get(id) ?? [],
    input.groupBy,
  );
  const counted = agents.filter(counts);
  const { pause } = input;
  return {
    version: BOARD_VERSION,
    worst: worstOf(counted.map((agent) => agent.state)),
    queue: counted
      .filter((agent) => isNeedy(agent.state))
      .sort(byUrgency)
      .map((agent) => agent.id),
    agents,
    problems: input.problems,
    pause: pause && { until: pause.until === null ? null : iso(pause.until) },
    usage: input.quotas.update(
      input.entries.flatMap(({ usage }) => usage),
      input.now,
    ),
  };
}

function ancestorsOf({ id, card }: Entry, all: Entry[]): string[] {
  if (card.lead === null) return card.ancestors;
  const leads = all.filter((other) => other.id !== id && other.card.conversation === card.lead);
  return [...leads.map((lead) => lead.id), ...card.ancestors];
}

function counts(agent: Agent): boolean {
  const known = agent.seen && (agent.state === 'error' || agent.state === 'stuck');
  return agent.state !== 'closed' && !agent.muted && agent.snoozedUntil === null && !known;
}

function byUrgency(a: Agent, b: Agent): number {
  return (
    compareStates(a.state, b.state) ||
    Number(a.state === 'done' && b.question !== null) -
      Number(b.state === 'done' && a.question !== null) ||
    Date.parse(a.since) - Date.parse(b.since)
  );
}

function stateOf({ facts: { state, episode }, verdict, lost }: Entry): State {
  if (lost) return 'unknown';
  if (verdict === null) return episode?.seen === false ? 'error' : 'closed';
  return state === 'done' && episode?.seen ? 'idle' : state;
}

function toAgent(entry: Entry, now: number): Agent {
  const { id, card, facts, verdict, label } = entry;
  const { kind, conversation, place } = card;
  const episode = !entry.lost && facts.episode?.state === facts.state ? facts.episode : null;
  const state = stateOf(entry);
  const isClosed = verdict === null && !entry.lost;
  return {
    id,
    kind,
    state,
    since: iso(facts.since),
    name: label ?? card.name,
    host: card.host,
    muted: facts.muted,
    seen: episode?.seen ?? false,
    snoozedUntil: isSnoozed(episode, now) ? iso(episode?.snoozedUntil ?? 0) : null,
    reason: entry.reason,
    summary: verdict?.summary ?? null,
    activity: state === 'working' || state === 'stuck' ? (verdict?.activity ?? null) : null,
    background: verdict?.background ?? false,
    resetsAt: episode?.resetsAt ? iso(episode.resetsAt) : null,
    cwd: card.cwd,
    project: card.project,
    pid: verdict && (card.process?.pid ?? null),
    conversation,
    lastPromptAt: card.lastPromptAt === null ? null : iso(card.lastPromptAt),
    parent: null,
    place: place ? 'tmux' : card.outside,
    context: entry.contextUse,
    tmux:
      place && !entry.displaced
        ? {
            socket: place.socket,
            session: place.session,
            window: place.window,
            pane: place.pane,
            paneIndex: place.paneIndex,
          }
        : null,
    question:
      verdict && (state === 'blocked' || state === 'done') ? questionOf(episode, verdict) : null,
    label,
    title: card.title,
    repository: card.repository,
    branch: card.branch,
    group: { name: '', path: null },
    headless: place === null,
    child: card.child,
    subagents: entry.subagents,
    closedAt: isClosed ? iso(facts.since) : null,
    resumable: isClosed && isResumable(card),
    interrupted: entry.interrupted ?? false,
    ...entry.context,
  };
}

/** `screen` is null for an agent that has none. */
export function reasonOf(
  { state, verdict, size }: Track,
  screen: string | null,
  hint: string,
): string | null {
  if (state === 'stuck' && screen === null) return 'Nothing new has come into its records';
  if (state === 'stuck') return 'Nothing but the spinner is moving';
  if (state !== 'unknown') return verdict.reason;
  if (screen === null)
    return `It runs outside tmux, and its records do not tell its state. ${hint}`;
  if (isOversize(size)) return OVERSIZE_REASON;
  if (screen.trim() === '') return 'Its screen is blank';
  return verdict.state === 'hidden' ? 'An overlay hides its state' : 'No rule matches its screen';
}

function iso(time: number): string {
  return new Date(time).toISOString();
}
