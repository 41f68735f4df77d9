import { isTitled } from '../../agents/records/match-by-title';
import type { Card } from '../../model/agent-card';
import type { Edit } from '../../model/edit';
import type { AgentFacts, Closed, Facts, PauseFact } from '../../model/facts';
import type { Verdict } from '../../model/verdict';
import type { FoundAgent, PaneAgent } from '../discovery/found-agent';
import type { RecordsEvidence } from '../evidence/records-source';
import { closeAgent, outlived } from './closed-agents';
import type { Decision } from './decide';
import type { Disagreement } from './disagreement';
import { withEdit } from './episode';
import { Labels } from './labels';
import { adopt, factsOf, shownBy, type Track } from './track';

/** A running agent, with all that the pipeline has made of it. */
export interface Running<Agent extends FoundAgent = FoundAgent> {
  agent: Agent;
  records: RecordsEvidence;
  decision: Decision;
  disagreement: Disagreement | null;
  track: Track;
  card: Card;
}

export type InPane = Running<PaneAgent>;
export type ListFacts = Pick<Facts, 'agents' | 'cards' | 'closed' | 'labels' | 'pause'>;

type AgentEdit = Extract<Edit, { agent: string }>;

/** How long an edit waits for this process to find its agent, or to see the state that it is about. */
const EDIT_WAIT_MS = { agent: 600_000, state: 15_000 };

export function isInPane(row: Running | undefined): row is InPane {
  return row?.agent.place === 'tmux';
}

/** Every agent that is known, wherever it runs, and what the person has set for it. */
export class AgentList {
  readonly running = new Map<string, Running>();
  /** Known from an earlier run or on a server that was lost, and neither found nor proved gone. */
  readonly missing = new Map<string, { facts: AgentFacts; card: Card | undefined }>();
  readonly closed = new Map<string, Closed>();
  labels = new Labels();
  private pause: PauseFact | null = null;
  /** Edits that came before what they are about, each with the time at which it came. */
  private readonly earlyEdits = new Map<AgentEdit, number>();
  /** By job, what the person had set for the agent whose conversation is moving into it. */
  private readonly handedOver = new Map<string, { muted: boolean; label: string | null }>();

  inPanes(): InPane[] {
    return [...this.running.values()].filter(isInPane);
  }

  inPane(id: string): InPane | undefined {
    const row = this.running.get(id);
    return isInPane(row) ? row : undefined;
  }

  /** For an action. It throws, with the reason, for any agent that does not run in a pane. */
  requirePane(id: string): InPane {
    const row = this.running.get(id);
    if (isInPane(row)) return row;
    if (row === undefined) throw new Error('That agent is no longer running.');
    throw new Error('That agent is headless, so it has no pane to act on.');
  }

  cardOf(id: string): Card | undefined {
    return (this.running.get(id) ?? this.closed.get(id) ?? this.missing.get(id))?.card;
  }

  factsOf(id: string): AgentFacts | undefined {
    return this.running.get(id)?.track ?? this.closed.get(id) ?? this.missing.get(id)?.facts;
  }

  /** The running agent that has this conversation open. */
  holderOf(conversation: string): Running | undefined {
    return [...this.running.values()].find(({ card }) => card.conversation === conversation);
  }

  /** The state that its screen was last taken to show. */
  lastShown(id: string): Verdict['state'] {
    const state = shownBy(this.factsOf(id)?.state ?? 'unknown');
    return state === 'closed' ? 'unknown' : state;
  }

  /** The earlier agent in its pane that had the title which it shows. A killed one leaves that. */
  earlierWithTitle(id: string, host: string, panePid: number, title: string | null): string | null {
    if (title === null || this.cardOf(id)?.conversation) return null;
    const [earlier] = [...this.running, ...this.closed, ...this.missing].filter(
      ([other, { card }]) =>
        other !== id &&
        card?.host === host &&
        card.place?.panePid === panePid &&
        isTitled(card.title, title),
    );
    return earlier?.[0] ?? null;
  }

  pauseAt(now: number): PauseFact | null {
    return (this.pause?.until ?? Infinity) > now ? this.pause : null;
  }

  put(row: Running): void {
    const { id } = row.agent;
    this.closed.delete(id);
    this.missing.delete(id);
    this.running.set(id, row);
    this.takeOver(row);
    this.labels.link(id, row.card.conversation);
    this.retryEarlyEdits();
  }

  /** Gives an agent's mute and label to the job that goes on with its conversation. */
  handOver(id: string, job: string): void {
    const [facts, card] = [this.factsOf(id), this.cardOf(id)];
    if (!facts || !card) return;
    this.handedOver.set(job, { muted: facts.muted, label: this.labels.of(id, card.conversation) });
    for (const row of this.running.values()) this.takeOver(row);
  }

  remove(id: string): void {
    for (const map of [this.running, this.closed, this.missing]) map.delete(id);
  }

  markMissing(id: string): void {
    const row = this.running.get(id);
    if (row) this.missing.set(id, { facts: factsOf(row.track), card: row.card });
    this.running.delete(id);
  }

  close(id: string, now: number): void {
    const [facts, card] = [this.factsOf(id), this.cardOf(id)];
    this.remove(id);
    if (facts && card) this.closed.set(id, closeAgent(facts, card, now));
  }

  expireClosed(keepHours: number, now: number): void {
    this.retryEarlyEdits();
    const running = [...this.running.values()].map(({ card }) => card);
    for (const id of outlived(this.closed, running, keepHours, now)) this.closed.delete(id);
  }

  /** Changes an agent's facts, whether it is running, missing or closed. */
  update(id: string, change: <Kept extends AgentFacts>(facts: Kept) => Kept): void {
    const [row, closed, missing] = [
      this.running.get(id),
      this.closed.get(id),
      this.missing.get(id),
    ];
    if (row) row.track = change(row.track);
    else if (closed) this.closed.set(id, change(closed));
    else if (missing) missing.facts = change(missing.facts);
  }

  apply(edit: Edit): void {
    if (edit.type === 'pause') this.pause = { until: edit.until };
    else if (edit.type === 'unpause') this.pause = null;
    else this.earlyEdits.set(edit, performance.now());
    this.retryEarlyEdits();
  }

  /** The requests that Panelight has answered lately. These edits stay in the inbox for ten minutes. */
  answeredFor(id: string): string[] {
    return [...this.earlyEdits.keys()].flatMap((edit) =>
      edit.type === 'answered' && edit.agent === id ? edit.question : [],
    );
  }

  isWaiting(edit: Edit): boolean {
    return 'agent' in edit && this.earlyEdits.has(edit);
  }

  restore({ agents, cards, closed, labels, pause }: ListFacts): void {
    this.labels = new Labels(labels);
    this.pause = pause;
    this.missing.clear();
    // They are still in the inbox, which is read again after the facts.
    this.earlyEdits.clear();
    // This process may have seen an agent end before the owner did.
    for (const id of this.closed.keys()) if (!agents[id]) this.closed.delete(id);
    for (const [id, one] of Object.entries(closed)) {
      if (!this.running.has(id)) this.closed.set(id, one);
    }
    for (const [id, facts] of Object.entries(agents)) {
      const row = this.running.get(id);
      if (row) row.track = adopt(row.track, facts);
      else if (!this.closed.has(id)) this.missing.set(id, { facts, card: cards[id] });
    }
  }

  facts(now: number): ListFacts {
    const [agents, cards]: [Facts['agents'], Facts['cards']] = [{}, {}];
    for (const [id, { facts, card }] of this.missing) {
      agents[id] = facts;
      if (card) cards[id] = card;
    }
    for (const [id, { track, card }] of this.running) {
      [agents[id], cards[id]] = [factsOf(track), card];
    }
    const closed = Object.fromEntries(this.closed);
    return { agents, cards, closed, labels: this.labels.stored, pause: this.pauseAt(now) };
  }

  private takeOver(row: Running): void {
    const { job, conversation } = row.card;
    const given = job === null ? undefined : this.handedOver.get(job);
    if (job === null || given === undefined) return;
    this.handedOver.delete(job);
    const { muted, label } = given;
    if (muted) row.track = { ...row.track, muted };
    if (label !== null) this.labels.apply({ agent: row.agent.id, conversation, label });
  }

  private retryEarlyEdits(): void {
    for (const [edit, cameAt] of this.earlyEdits) {
      const isKnown = edit.type !== 'answered' && this.factsOf(edit.agent);
      const limit = isKnown ? EDIT_WAIT_MS.state : EDIT_WAIT_MS.agent;
      if (this.tryEdit(edit) || performance.now() - cameAt > limit) this.earlyEdits.delete(edit);
    }
  }

  /** False if what it is about is not here, or not yet. */
  private tryEdit(edit: AgentEdit): boolean {
    if (edit.type === 'answered') return false;
    if (edit.type === 'label') {
      this.labels.apply(edit);
      return true;
    }
    if (edit.type === 'leave-closed') {
      const closed = this.closed.get(edit.agent);
      if (closed) this.closed.set(edit.agent, { ...closed, interrupted: false });
      return closed !== undefined;
    }
    const before = this.factsOf(edit.agent);
    if (edit.type === 'forget') {
      if (!before || this.running.has(edit.agent)) return false;
      this.remove(edit.agent);
      return true;
    }
    // An agent ends only once, so the edit is about that end, whenever this process noticed it.
    const timeless = this.closed.has(edit.agent) ? { ...edit, at: Infinity } : edit;
    this.update(edit.agent, (facts) => withEdit(facts, timeless));
    return this.factsOf(edit.agent) !== before;
  }
}
