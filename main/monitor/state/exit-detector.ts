import type { Host } from '../../hosts/host';
import type { ProcessSnapshot } from '../../hosts/process-table';
import type { Card } from '../../model/card';
import type { AgentFacts } from '../../model/facts';
import { serverPidOf } from '../../tmux/listing';
import { crashed, paneOf } from './closed-agents';
import { diedInTurn, hasOpenTurnOnRecord, type Exit } from './died-in-turn';
import { showsInterface } from '../evidence/last-screen';
import { problemOf, type WatchedServer } from '../discovery/watched-server';
import { scanEveryMs, type ProcessScans } from '../discovery/process-scans';
import type { Tracker } from './pipeline';
import { NO_ANSWER, ORPHANED, unreachable, type Unreachable } from '../discovery/unreachable';

type Place = NonNullable<Card['place']>;

const DIED = 'Its process died in mid-turn';
// Agents take a moment to follow their server when it is killed.
const RECENT_LOSS_MS = 10_000;
const SHARED_SCAN_MS = 900;

/** Decides what has become of the agents that are no longer found in their panes. */
export class ExitDetector {
  private readonly why = new Map<string, Unreachable>();
  private readonly sweptAt = new WeakMap<WatchedServer, number>();
  private readonly withInterface = new Set<string>();
  private lostAt = -Infinity;

  constructor(
    private readonly tracker: Tracker,
    private readonly scans: ProcessScans,
    private readonly feedOf: (card: Card) => WatchedServer | undefined,
  ) {}

  /** By id, the agents whose server cannot be reached, and that are not known to have ended. */
  get unreachable(): ReadonlyMap<string, Unreachable> {
    for (const id of this.why.keys())
      if (!this.tracker.roster.remembered.has(id)) this.why.delete(id);
    return this.why;
  }

  /** A server has just been lost, so its agents are checked more often. */
  get hasRecentLoss(): boolean {
    return performance.now() - this.lostAt < RECENT_LOSS_MS && this.unreachable.size > 0;
  }

  /** Takes all the agents that a server has, or none if it has no answer. */
  async take(feed: WatchedServer, present: ReadonlySet<string>): Promise<void> {
    const { roster } = this.tracker;
    const server = feed.listing?.server;
    this.noteInterfaces();
    if (this.setAside(feed, server)) await this.check(feed.tmux.host, 0);
    const left = [...roster.inPanes, ...roster.remembered].flatMap(([id, { card }]) => {
      const isOwn = card?.place && card.place.server === server && this.feedOf(card) === feed;
      return isOwn && !present.has(id) ? this.close(id, card, feed) : [];
    });
    await Promise.all(left);
    if (server !== undefined) this.sweptAt.set(feed, Date.now());
  }

  /** Keeps the agents of a feed for `check`, but for those of one run of its server. */
  setAside(feed: WatchedServer, server?: string): boolean {
    const { roster, witnesses } = this.tracker;
    const lost = [...roster.inPanes].filter(
      ([, { sighting, card }]) => sighting.tmux === feed.tmux && card.place?.server !== server,
    );
    for (const [id] of lost) {
      witnesses.drop(id);
      roster.setAside(id);
      this.why.set(id, NO_ANSWER);
      this.lostAt = performance.now();
    }
    return lost.length > 0;
  }

  /** Asks the process table about each agent that no server can vouch for. */
  async check(
    host: Host,
    maxAgeMs = this.hasRecentLoss ? SHARED_SCAN_MS : scanEveryMs(host),
  ): Promise<void> {
    const { roster } = this.tracker;
    let scan: Promise<ProcessSnapshot> | undefined;
    for (const [id, { card, facts }] of [...roster.remembered]) {
      if (card?.host !== host.name || !card.place) continue;
      const feed = this.feedOf(card);
      // Its server has still to be asked, or its next sweep will tell.
      if (feed && !feed.fault && (feed.listing?.server ?? card.place.server) === card.place.server)
        continue;
      try {
        scan ??= this.scans.recent(host.processes, maxAgeMs);
        await this.settle(id, { ...card, place: card.place }, facts, host, await scan);
      } catch (error) {
        this.why.set(id, { ...NO_ANSWER, problem: problemOf(error, host.name, host.isLocal) });
      }
    }
  }

  private async settle(
    id: string,
    card: Card & { place: Place },
    facts: AgentFacts,
    host: Host,
    scan: ProcessSnapshot,
  ): Promise<void> {
    const { process, place } = card;
    const feed = this.feedOf(card);
    const pid = serverPidOf(place.server);
    const hasServer = scan.details(pid)?.name.startsWith('tmux') ?? false;
    const hasPane =
      hasServer && scan.details(place.panePid) && scan.ancestors(place.panePid)[0] === pid;
    const runs = process ? scan.details(process.pid)?.started === process.started : hasPane;
    // A server that is only slow can still tell how it ended.
    const mayAnswer = hasServer && feed?.fault && !feed.isDead;
    if (!runs && !mayAnswer) {
      // The scan may be older than an agent that is known only from the owner's facts.
      if (process && (await host.processes.startOf(process.pid)) === process.started) return;
      const died = hasPane && (await hasOpenTurnOnRecord(host, card, facts));
      if (this.tracker.roster.remembered.has(id)) this.end(id, Boolean(died));
    } else if (!hasServer) this.why.set(id, ORPHANED);
    else if (mayAnswer) this.why.set(id, NO_ANSWER);
    else {
      const exists = await host.files.stat(place.socket).catch(() => null);
      const state = !exists ? 'gone' : feed?.listing ? 'taken' : 'refusing';
      // Its socket is there, but is no longer to be watched.
      if (exists && !feed) this.why.delete(id);
      else this.why.set(id, unreachable(host, { pid, socket: place.socket }, state));
    }
  }

  private async close(id: string, card: Card, feed: WatchedServer): Promise<void> {
    const exit = this.exitOf(id, card, feed);
    const died = exit !== null && (await diedInTurn(exit, this.tracker.kinds()));
    if (!this.tracker.roster.headless.has(id) && !this.tracker.roster.closed.has(id))
      this.end(id, died);
  }

  private end(id: string, died: boolean): void {
    const { roster } = this.tracker;
    this.tracker.close(id);
    const closed = roster.closed.get(id);
    if (died && closed) roster.closed.set(id, crashed(id, closed, DIED));
  }

  /** An agent may clear its interface away before it exits, so its last screen does not tell. */
  private noteInterfaces(): void {
    const { inPanes } = this.tracker.roster;
    for (const id of this.withInterface) if (!inPanes.has(id)) this.withInterface.delete(id);
    for (const [id, { sighting }] of inPanes)
      if (showsInterface(sighting.reading.verdict)) this.withInterface.add(id);
  }

  private exitOf(id: string, card: Card, feed: WatchedServer): Exit | null {
    const { roster } = this.tracker;
    const { tmux } = feed;
    const row = roster.inPanes.get(id);
    const facts = roster.factsOf(id);
    const kind = this.tracker.kinds().find(card.kind);
    const pane = paneOf(card, feed.listing);
    if (!pane || !facts || !kind) return null;
    const isReplaced = [...roster.inPanes].some(
      ([other, { sighting }]) =>
        other !== id && sighting.tmux === tmux && sighting.pane.id === pane.id,
    );
    const lastSeen = row && {
      at: this.sweptAt.get(feed) ?? 0,
      verdict: row.track.verdict,
      process: row.sighting.process,
      hasShownInterface: this.withInterface.has(id),
    };
    return { card, facts, kind, tmux, pane, isReplaced, lastSeen: lastSeen ?? null };
  }
}
