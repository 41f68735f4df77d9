// Sends each held message once its agent is at its prompt, and at most once.
import type { Agent } from '../../model/board';
import { messageOf } from '../../model/wording';
import type { AgentList } from '../../monitor/state/agent-list';
import { isRunning } from '../../platform/is-running';
import { failureOf, type Held, type HeldMessages } from '../../store/held-messages';
import type { ActionLocks } from '../locks';
import { DeliveryFailure, Refusal } from './deliver';

export interface HeldDelegate {
  /** Whether its last turn has ended, and it waits for no answer. */
  isReady(agent: string): boolean;
  /** Rejects with a `DeliveryFailure` if anything was typed. */
  deliver(held: Held): Promise<unknown>;
  /** Keeps a text in a file, and says where. */
  keep(text: string): string;
}

/** After an error a message would only meet the same error. */
export const READY_STATES: Agent['state'][] = ['idle', 'done', 'new'];

// A silent pane is not read again, and what was in the way may go with no output, as a slow link does.
const RETRY_MS = { refused: 60_000, failed: 5000 };

export class HeldSender {
  /** A message that could not be typed is tried again at another reading of the screen, or at `until`. */
  private readonly waits = new Map<string, { reading: object; until: number }>();

  constructor(
    private readonly store: HeldMessages,
    private readonly agents: AgentList,
    private readonly locks: ActionLocks,
    private readonly delegate: HeldDelegate,
  ) {}

  /** With `only`, the messages of other agents are left to the owner. */
  async sendDue(only?: string): Promise<void> {
    const all = this.store.all().filter(({ agent }) => agent === (only ?? agent));
    for (const held of all) this.keepIfClosed(held);
    const ids = [...new Set(all.map(({ agent }) => agent))];
    await Promise.all(ids.map((id) => this.sendFirst(id)));
  }

  /** Removes messages, unless they have just been sent, and returns their texts. */
  takeBack(agent: string, id?: string): Promise<string[]> {
    return this.locks.queue(agent, () => {
      const all = this.store
        .read()
        .filter((one) => one.agent === agent && one.id === (id ?? one.id));
      if (all.length === 0) throw new Error('No such message is held. It may have been sent.');
      for (const held of all) this.store.remove(held.id);
      return Promise.resolve(all.map(({ text }) => text));
    });
  }

  private async sendFirst(agent: string): Promise<void> {
    const reading = this.agents.inPane(agent)?.agent.reading;
    const first = (all: Held[]): Held | undefined =>
      all.find((one) => one.agent === agent && failureOf(one) === null);
    const isDue = (): boolean => this.delegate.isReady(agent);
    const wait = this.waits.get(agent);
    if (!reading || (wait?.reading === reading && performance.now() < wait.until)) return;
    if (!first(this.store.all()) || !isDue()) return;
    const send = async (): Promise<void> => {
      // Another process may have sent it, or taken it back.
      const held = first(this.store.read());
      if (held?.typedBy !== null || !isDue()) return;
      this.store.save({ ...held, typedBy: process.pid });
      try {
        await this.delegate.deliver(held);
      } catch (error) {
        const failure = error instanceof DeliveryFailure ? messageOf(error) : null;
        const until = performance.now() + RETRY_MS[error instanceof Refusal ? 'refused' : 'failed'];
        if (failure === null) this.waits.set(agent, { reading, until });
        return this.store.save({ ...held, failure });
      }
      this.waits.delete(agent);
      this.store.remove(held.id);
    };
    // If something else is being sent to it, the next poll tries again.
    await this.locks.take(agent, send).catch(() => undefined);
  }

  /** The row of a closed agent goes in the end, so the text is put where it outlives that. */
  private keepIfClosed(held: Held): void {
    const { agent, heldBy, text } = held;
    if (this.agents.closed.has(agent) && failureOf(held) === null) {
      this.store.save({ ...held, failure: `The agent closed first. ${this.delegate.keep(text)}` });
    } else if (!this.agents.factsOf(agent) && (heldBy === process.pid || !isRunning(heldBy))) {
      this.delegate.keep(text);
      this.store.remove(held.id);
    }
  }
}
