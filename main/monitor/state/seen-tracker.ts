import type { AgentFacts } from '../../model/facts';
import { shows, type Client, type Pane } from '../../tmux/listing';
import type { HeadlessAgent } from '../discovery/found-agent';
import type { WatchedServer } from '../discovery/watched-server';
import type { AgentList } from './agent-list';
import { withLook } from './episode';
import {
  frontAgent,
  frontClient,
  isLooking,
  isPresent,
  lastInputAt,
  type Desktop,
  type Presence,
} from './in-view';

const UNKNOWN_PRESENCE: Presence = { idleMs: null, locked: false };
// As often as a quiet tmux server is swept.
const OUTSIDE_EVERY_MS = 4000;
// How old the desktop's answer may be where no alert and no finished turn hangs on it.
const OLD_ANSWER_MS = 15_000;

/** Finds out which of the waiting agents the person has in view, and marks their episodes seen. */
export class SeenTracker {
  presence = UNKNOWN_PRESENCE;
  private readonly inView = new Set<string>();
  private readonly asking = new Set<string[]>();
  private readonly reporting = new WeakMap<WatchedServer, Set<number>>();
  private readonly asked = new WeakMap<WatchedServer, { key: string; at: number }>();
  private outside = { episodes: '', at: -Infinity };

  constructor(
    private readonly agents: AgentList,
    private readonly desktop: Desktop,
    private readonly now: () => number,
  ) {}

  /** As of the last sweep. */
  isInView(agent: string): boolean {
    return this.inView.has(agent);
  }

  /** The desktop has yet to say whether the person is looking at it. */
  isAskingAbout(agent: string): boolean {
    return [...this.asking].some((agents) => agents.includes(agent));
  }

  /** `paneOf` gives an agent's pane if that is on this server. */
  async update(server: WatchedServer, paneOf: (agent: string) => Pane | undefined): Promise<void> {
    const { agents, desktop, now } = this;
    const clients = server.listing?.clients ?? [];
    const reporting = this.noteReporting(server, clients);
    const waiting = this.allWaiting();
    const ids = new Set(waiting.map(({ id }) => id));
    for (const id of this.inView) if (!ids.has(id)) this.inView.delete(id);
    const here = waiting.flatMap(({ id, since }) => {
      const pane = paneOf(id);
      return pane ? { id, since, pane } : [];
    });
    // Asking the desktop costs a process, so it is asked only when the answer matters.
    const shown = here.filter(({ pane }) => clients.some((one) => shows(one, pane)));
    const isGlimpsed = waiting.some(({ id }) => agents.factsOf(id)?.episode?.glimpsed);
    const canWait = shown.length > 0 && !isGlimpsed && this.canWait(server, shown, clients);
    const maxAgeMs = canWait || (shown.length === 0 && !isGlimpsed) ? OLD_ANSWER_MS : undefined;
    await this.askAbout(shown, async () => {
      const presence = waiting.length > 0 ? await desktop.presence(maxAgeMs) : UNKNOWN_PRESENCE;
      if (canWait) {
        this.presence = presence;
        return;
      }
      const matters = shown.length > 0 && (presence.idleMs === null || isPresent(presence));
      const front = matters
        ? await frontClient(clients, desktop, server.tmux.host, reporting)
        : 'none';
      this.presence = presence;
      const inputAt = lastInputAt(clients, presence, now());
      for (const episode of here) {
        const looking = clients.some((one) => isLooking(episode, one, front, presence, now()));
        this.noteLook(episode.id, looking, inputAt);
      }
    });
  }

  private allWaiting(): { id: string; since: number }[] {
    const { agents } = this;
    return [...agents.running.keys(), ...agents.closed.keys()].flatMap((id) => {
      const facts = agents.factsOf(id);
      return facts && awaitsLook(facts) ? { id, since: facts.since } : [];
    });
  }

  private async askAbout(agents: { id: string }[], ask: () => Promise<void>): Promise<void> {
    const ids = agents.map(({ id }) => id);
    this.asking.add(ids);
    await ask().finally(() => this.asking.delete(ids));
  }

  private noteLook(id: string, looking: boolean, inputAt: number): void {
    if (looking) this.inView.add(id);
    else this.inView.delete(id);
    this.agents.update(id, (facts) => withLook(facts, { looking, inputAt, now: this.now() }));
  }

  /**
   * On a Mac, the last answer about the front window will do for a while if tmux shows the same
   * dialogs to the same clients. A dialog stays in the queue whether or not it has been seen.
   */
  private canWait(server: WatchedServer, shown: { id: string }[], clients: Client[]): boolean {
    const { isLocal, inspector } = server.tmux.host;
    const episodes = shown.map(({ id }) => this.agents.factsOf(id)?.episode);
    const areDialogs = episodes.every((one) => one?.state === 'blocked');
    if (!isLocal || inspector.isCheap || !areDialogs) return false;
    const [key, at] = [JSON.stringify([episodes, clients]), performance.now()];
    const last = this.asked.get(server);
    if (last?.key === key && at - last.at < OLD_ANSWER_MS) return true;
    this.asked.set(server, { key, at });
    return false;
  }

  /**
   * The pids of the clients that have ever lost the focus. tmux marks each new client as focused,
   * and leaves it so if the terminal does not report, as when it attached with `focus-events` off.
   */
  private noteReporting(server: WatchedServer, clients: Client[]): Set<number> {
    const before = this.reporting.get(server);
    const known = clients.filter(({ pid, unfocused }) => unfocused || before?.has(pid));
    const pids = new Set(known.map(({ pid }) => pid));
    this.reporting.set(server, pids);
    return pids;
  }

  /** For the agents with no pane. It asks the desktop only while one of them waits. */
  async updateOutside(): Promise<void> {
    const { agents, desktop, now } = this;
    const waiting = [...agents.running.values()].flatMap(({ agent, track }) =>
      agent.place !== 'tmux' && awaitsLook(track) ? { agent, episode: track.episode?.id } : [],
    );
    // An absence that is no longer checked would turn the next alert into a silent digest.
    if (this.allWaiting().length === 0) this.presence = UNKNOWN_PRESENCE;
    const episodes = waiting.map(({ episode }) => episode).join();
    const isRecent = performance.now() - this.outside.at < OUTSIDE_EVERY_MS;
    if (waiting.length === 0 || (isRecent && episodes === this.outside.episodes)) return;
    this.outside = { episodes, at: performance.now() };
    const inTabs = waiting.map(({ agent }) => agent).filter(hasOwnTab);
    await this.askAbout(inTabs, async () => {
      const presence = await desktop.presence().catch(() => UNKNOWN_PRESENCE);
      this.presence = presence;
      const front = isPresent(presence) ? await frontAgent(inTabs, desktop) : null;
      const inputAt = lastInputAt([], presence, now());
      for (const { agent } of waiting) this.noteLook(agent.id, agent === front, inputAt);
    });
  }
}

/** Inside a multiplexer or an editor, it may be hidden although its window is in front. */
function hasOwnTab({ host, place, outer }: HeadlessAgent): boolean {
  const isNested = /^(?:tmux|zellij|screen)/i.test(outer?.process.name ?? '');
  return host.isLocal && place === 'terminal' && !isNested;
}

function awaitsLook({ episode, state }: AgentFacts): boolean {
  return episode !== null && (!episode.seen || episode.glimpsed || state === 'blocked');
}
