import type { Edit } from '../../model/edit';
import type { Card } from '../../model/card';
import type { AgentFacts, Closed, Facts } from '../../model/facts';
import { isTitled } from '../../agents/records/match';
import type { Row } from '../board/build-board';
import { closeAgent, outlived } from './closed-agents';
import { withEdit } from './episode';
import type { HeadlessAgent } from '../discovery/headless-finder';
import { Labels } from './labels';
import type { PaneAgent } from '../evidence/screen-source';
import { adopt, factsOf, type Track } from './track';

/** A running agent that has no pane. */
export interface StrayRow {
  stray: HeadlessAgent;
  track: Track;
  card: Card;
}

export type RosterFacts = Pick<Facts, 'agents' | 'cards' | 'closed' | 'labels'>;

type AgentEdit = Extract<Edit, { agent: string }>;

/** How long an edit waits for this process to find its agent, or to read what its sender read. */
const WAIT_MS = { agent: 600_000, state: 15_000 };

/** Every agent that is known. Each is in just one of the four maps. */
export class AgentList {
  readonly inPanes = new Map<string, Row>();
  readonly headless = new Map<string, StrayRow>();
  readonly closed = new Map<string, Closed>();
  /** From an earlier run, or on a server that was lost, and not found again yet. */
  readonly remembered = new Map<string, { facts: AgentFacts; card: Card | undefined }>();
  labels = new Labels();
  /** Edits that came before what they are about, each with the time at which it came. */
  private readonly waiting = new Map<AgentEdit, number>();

  get running(): [string, Row | StrayRow][] {
    return [...this.inPanes, ...this.headless];
  }

  find(id: string): Row | StrayRow | undefined {
    return this.inPanes.get(id) ?? this.headless.get(id);
  }

  cardOf(id: string): Card | undefined {
    return (this.find(id) ?? this.closed.get(id) ?? this.remembered.get(id))?.card;
  }

  holderOf(conversation: string): { id: string; card: Card } | undefined {
    const found = this.running.find(([, { card }]) => card.conversation === conversation);
    return found && { id: found[0], card: found[1].card };
  }

  factsOf(id: string): AgentFacts | undefined {
    return this.find(id)?.track ?? this.closed.get(id) ?? this.remembered.get(id)?.facts;
  }

  /** Whether an earlier agent in this pane had the title that it shows, as a killed one leaves it. */
  hadTitle({ id, tmux, pane, reading }: PaneAgent): boolean {
    if (reading.verdict.title === null) return false;
    return [...this.inPanes, ...this.closed, ...this.remembered].some(
      ([other, { card }]) =>
        other !== id &&
        card?.host === tmux.host.name &&
        card.place?.panePid === pane.pid &&
        isTitled(card.title, reading.verdict.title),
    );
  }

  put(id: string, row: Row | StrayRow): void {
    for (const other of [this.closed, this.remembered]) other.delete(id);
    if ('sighting' in row) this.inPanes.set(id, row);
    else this.headless.set(id, row);
    ('sighting' in row ? this.headless : this.inPanes).delete(id);
    this.labels.link(id, row.card.conversation);
    this.applyWaiting();
  }

  remove(id: string): void {
    for (const map of [this.inPanes, this.headless, this.closed, this.remembered]) map.delete(id);
  }

  setAside(id: string): void {
    const row = this.inPanes.get(id);
    if (row) this.remembered.set(id, { facts: factsOf(row.track), card: row.card });
    this.inPanes.delete(id);
  }

  close(id: string, now: number): void {
    const [facts, card] = [this.factsOf(id), this.cardOf(id)];
    this.remove(id);
    if (facts && card) this.closed.set(id, closeAgent(facts, card, now));
  }

  expire(keepHours: number, now: number): void {
    this.applyWaiting();
    const running = this.running.map(([, { card }]) => card);
    for (const id of outlived(this.closed, running, keepHours, now)) this.closed.delete(id);
  }

  /** Changes an agent's facts, wherever they are kept. */
  update(id: string, change: <Kept extends AgentFacts>(facts: Kept) => Kept): void {
    const [row, closed, remembered] = [this.find(id), this.closed.get(id), this.remembered.get(id)];
    if (row) row.track = change(row.track);
    else if (closed) this.closed.set(id, change(closed));
    else if (remembered) remembered.facts = change(remembered.facts);
  }

  apply(edit: AgentEdit): void {
    this.waiting.set(edit, performance.now());
    this.applyWaiting();
  }

  /** An answer is never used up. It stays in the inbox, where every process finds it. */
  answeredFor(id: string): string[] {
    return [...this.waiting.keys()].flatMap((edit) =>
      edit.type === 'answered' && edit.agent === id ? edit.question : [],
    );
  }

  isWaiting(edit: Edit): boolean {
    return 'agent' in edit && this.waiting.has(edit);
  }

  restore({ agents, cards, closed, labels }: RosterFacts): void {
    this.labels = new Labels(labels);
    this.remembered.clear();
    // They are still in the inbox, which is read again after the facts.
    this.waiting.clear();
    // This process may have seen an agent go before the owner did.
    for (const id of this.closed.keys()) if (!agents[id]) this.closed.delete(id);
    for (const [id, one] of Object.entries(closed)) if (!this.find(id)) this.closed.set(id, one);
    for (const [id, facts] of Object.entries(agents)) {
      const row = this.find(id);
      if (row) row.track = adopt(row.track, facts);
      else if (!this.closed.has(id)) this.remembered.set(id, { facts, card: cards[id] });
    }
  }

  facts(): RosterFacts {
    const [agents, cards]: [Facts['agents'], Facts['cards']] = [{}, {}];
    for (const [id, { facts, card }] of this.remembered) {
      agents[id] = facts;
      if (card) cards[id] = card;
    }
    for (const [id, { track, card }] of this.running)
      [agents[id], cards[id]] = [factsOf(track), card];
    return { agents, cards, closed: Object.fromEntries(this.closed), labels: this.labels.stored };
  }

  private applyWaiting(): void {
    for (const [edit, cameAt] of this.waiting) {
      const isKnown = edit.type !== 'answered' && this.factsOf(edit.agent);
      const limit = isKnown ? WAIT_MS.state : WAIT_MS.agent;
      if (this.tryEdit(edit) || performance.now() - cameAt > limit) this.waiting.delete(edit);
    }
  }

  /** False if what it is about is not here, or not yet. */
  private tryEdit(edit: AgentEdit): boolean {
    if (edit.type === 'answered') return false;
    if (edit.type === 'label') {
      this.labels.apply(edit);
      return true;
    }
    const before = this.factsOf(edit.agent);
    if (edit.type === 'forget') {
      if (!before || this.find(edit.agent)) return false;
      this.remove(edit.agent);
      return true;
    }
    // An agent ends only once, so the edit is about that end, whenever this process noticed it.
    const timeless = this.closed.has(edit.agent) ? { ...edit, at: Infinity } : edit;
    this.update(edit.agent, (facts) => withEdit(facts, timeless));
    return this.factsOf(edit.agent) !== before;
  }
}
