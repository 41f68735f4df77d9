import type { AgentFacts } from '../../model/facts';
import { shows, type Pane } from '../../tmux/listing';
import type { WatchedServer } from '../discovery/watched-server';
import type { AgentList } from './agent-list';
import { withLook } from './episode';
import { frontClient, isLooking, lastInputAt, type Desktop, type Presence } from './in-view';

const UNKNOWN_PRESENCE: Presence = { idleMs: null, locked: false };

/** Finds out which of the waiting agents the person has in view, and marks their episodes seen. */
export class SeenTracker {
  presence = UNKNOWN_PRESENCE;
  private readonly inView = new Set<string>();

  constructor(
    private readonly agents: AgentList,
    private readonly desktop: Desktop,
    private readonly now: () => number,
  ) {}

  /** As of the last sweep. */
  isInView(agent: string): boolean {
    return this.inView.has(agent);
  }

  /** `paneOf` gives an agent's pane if that is on this server. */
  async update(server: WatchedServer, paneOf: (agent: string) => Pane | undefined): Promise<void> {
    const { agents, desktop, now } = this;
    const clients = server.listing?.clients ?? [];
    const waiting = [...agents.running.keys(), ...agents.closed.keys()].flatMap((id) => {
      const facts = agents.factsOf(id);
      return facts && awaitsLook(facts) ? { id, since: facts.since } : [];
    });
    const ids = new Set(waiting.map(({ id }) => id));
    for (const id of this.inView) if (!ids.has(id)) this.inView.delete(id);
    const here = waiting.flatMap(({ id, since }) => {
      const pane = paneOf(id);
      return pane ? { id, since, pane } : [];
    });
    // Asking the desktop costs a process, so it is asked only when the answer matters.
    const presence = waiting.length > 0 ? await desktop.presence() : UNKNOWN_PRESENCE;
    const matters = here.some(({ pane }) => clients.some((one) => shows(one, pane)));
    const front = matters ? await frontClient(clients, desktop, server.tmux.host) : 'none';
    this.presence = presence;
    const inputAt = lastInputAt(clients, presence, now());
    for (const episode of here) {
      const looking = clients.some((one) => isLooking(episode, one, front, presence, now()));
      if (looking) this.inView.add(episode.id);
      else this.inView.delete(episode.id);
      agents.update(episode.id, (facts) => withLook(facts, { looking, inputAt, now: now() }));
    }
  }
}

function awaitsLook({ episode, state }: AgentFacts): boolean {
  return episode !== null && (!episode.seen || episode.glimpsed || state === 'blocked');
}
