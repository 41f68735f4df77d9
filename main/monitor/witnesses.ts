import { setTimeout as delay } from 'node:timers/promises';
import type { Host } from '../hosts/host';
import type { Report } from '../model/evidence';
import type { Card } from '../model/card';
import type { Verdict } from '../model/verdict';
import { ownPidsOf } from '../agents/own-processes';
import { decide, type Decision } from './state/decide';
import { disagreementOf, settle, type Disagreement } from './state/disagreement';
import { Follower, type Subject } from './evidence/records-source';

export interface Heard extends Subject {
  id: string;
  kind: string;
  host: Host;
  /** It is new, and its pane's title may still be that of the agent before it. */
  leftover?: boolean;
}

interface Witness {
  heard: Heard;
  follower: Follower;
  decision?: Decision;
  /** The decision did not wait for a look that was under way. */
  isProvisional?: boolean;
  dispute?: Disagreement | null;
  ignored: { title: string | null; until: number } | null;
}

/** How long a sweep waits for the sources. What comes later counts in the next one. */
const WAIT_MS = { usual: 40, first: 300, once: 4000 };
const START_SLACK_MS = 1000;
/** By then an agent has set a title of its own, even if that is the same. */
const LEFTOVER_MS = 20_000;

/** Gathers what speaks of each running agent beside its screen, and has it weighed. */
export class Witnesses {
  private readonly agents = new Map<string, Witness>();

  constructor(
    private readonly once: boolean,
    private readonly cardOf: (id: string) => Card | undefined,
  ) {}

  of(id: string): Witness | undefined {
    return this.agents.get(id);
  }

  drop(id: string): void {
    this.agents.delete(id);
  }

  async hear(batch: Heard[]): Promise<void> {
    const entries = batch.map((heard) => this.note(heard));
    let wait = WAIT_MS.usual;
    const looks = entries.flatMap(({ heard, follower }) => {
      const look = follower.refresh(heard, () => this.hasTwin(heard));
      if (look && follower.isFresh) wait = WAIT_MS.first;
      return look ?? [];
    });
    if (looks.length === 0) return;
    const limit = delay(this.once ? WAIT_MS.once : wait, null, { ref: false });
    await Promise.race([Promise.all(looks), limit]);
  }

  weigh(
    id: string,
    screen: Verdict,
    previous: Verdict['state'],
    reports: Report[],
    now: number,
  ): Verdict {
    const entry = this.agents.get(id);
    if (entry === undefined) return screen;
    const { heard, follower } = entry;
    const { native, status } = follower.finding;
    const isItsOwn = ({ agent, conversation, pid, at }: Report): boolean => {
      if (agent !== undefined) return agent === id;
      if (heard.process === null || at < (follower.startedAt ?? Infinity) - START_SLACK_MS)
        return false;
      return native
        ? conversation === native.conversation
        : ownPidsOf(heard.process).includes(pid ?? 0);
    };
    const report =
      (heard.host.isLocal ? reports.find(isItsOwn) : reports.find((one) => one.agent === id)) ??
      null;
    const evidence = {
      screen,
      native: status,
      report,
      previous,
      unprompted: native?.record === null,
    };
    entry.decision = decide(evidence, entry.decision?.doubt ?? null, now);
    entry.isProvisional = follower.isLooking;
    // With no screen there is nothing to disagree with.
    const hasScreen = heard.picture !== null;
    entry.dispute = hasScreen
      ? disagreementOf(screen, entry.decision, entry.dispute ?? null, now)
      : null;
    return settle(screen, entry.decision.verdict, entry.dispute);
  }

  private note(heard: Heard): Witness {
    const { id, host, kind, title, leftover } = heard;
    const old = this.agents.get(id);
    const witness =
      old?.heard.kind === kind
        ? old
        : {
            heard,
            follower: new Follower(host, kind, this.cardOf(id), this.once),
            ignored: leftover ? { title, until: performance.now() + LEFTOVER_MS } : null,
          };
    const { ignored } = witness;
    if (ignored?.title !== title || performance.now() > ignored.until) witness.ignored = null;
    witness.heard = witness.ignored ? { ...heard, title: null } : heard;
    this.agents.set(id, witness);
    return witness;
  }

  /** A run with no screen has no title to be told by, so any of its kind could be taken for it. */
  private hasTwin({ id, host, kind, cwd, title }: Heard): boolean {
    return [...this.agents.values()].some(
      ({ heard: other }) =>
        other.id !== id &&
        other.host === host &&
        other.kind === kind &&
        other.cwd === cwd &&
        (title === null || other.title === title),
    );
  }
}
