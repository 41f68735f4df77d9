import type { Problem } from '../model/board';
import type { Edit } from '../model/edit';
import { NO_FACTS } from '../model/facts';
import type { AlertLog } from '../model/alert-log';
import type { AgentList } from '../monitor/state/agent-list';
import { damageNotice } from '../store/damage-notices';
import { FactsFile } from '../store/facts-file';
import type { Home } from '../store/home';
import { Inbox } from '../store/inbox';

const DAMAGE_EVERY_MS = 5000;

/** Keeps the list of agents and the record of alerts on disk. Only the owner saves. */
export class SavedState {
  ledger: AlertLog = NO_FACTS.ledger;
  private readonly file: FactsFile;
  private readonly inbox: Inbox;
  private checkedAt = -Infinity;
  private damage: Omit<Problem, 'host'> | null = null;

  constructor(
    private readonly home: Home,
    private readonly agents: AgentList,
    private readonly now: () => number,
  ) {
    this.file = new FactsFile(home.facts);
    this.inbox = new Inbox(home.inbox);
  }

  get problem(): Omit<Problem, 'host'> | null {
    return this.file.problem ?? this.damage;
  }

  /** Loads the facts, has the agents read, and applies the edits that wait in the inbox. */
  async restore(readAgents: () => Promise<void>): Promise<void> {
    // The inbox is read first, since the owner deletes an edit only once the facts hold it.
    const edits = this.inbox.take();
    this.load();
    // A request that was answered and is asked again needs a new id, so the answers come first.
    for (const edit of edits) if (edit.type === 'answered') this.agents.apply(edit);
    await readAgents();
    for (const edit of edits) this.agents.apply(edit);
  }

  /** Takes in what the owner has saved. Returns whether there was anything new. */
  reload(): boolean {
    if (!this.file.changed()) return false;
    this.load();
    this.inbox.rewind();
    return true;
  }

  save(): void {
    this.file.save({ ...NO_FACTS, ...this.agents.facts(this.now()), ledger: this.ledger });
    this.inbox.clear((edit) => this.agents.isWaiting(edit));
  }

  /** Leaves an edit for whichever process saves next. */
  post(edit: Edit): void {
    this.inbox.post(edit);
  }

  /** Applies what has been posted since the last call. Returns whether there was anything. */
  applyInbox(): boolean {
    const edits = this.inbox.take();
    for (const edit of edits) this.agents.apply(edit);
    return edits.length > 0;
  }

  /** Another part of the app may have set a damaged file aside, or the person deleted its copy. */
  checkForDamage(everyMs = DAMAGE_EVERY_MS): void {
    if (performance.now() - this.checkedAt < everyMs) return;
    this.checkedAt = performance.now();
    this.damage = damageNotice(this.home);
  }

  private load(): void {
    const facts = this.file.load();
    this.checkForDamage(0);
    this.agents.restore(facts);
    this.ledger = facts.ledger;
  }
}
