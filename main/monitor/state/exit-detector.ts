import { setTimeout as delay } from 'node:timers/promises';
import type { Host } from '../../hosts/host';
import type { ProcessSnapshot } from '../../hosts/process-table';
import { terminalIdleMs } from '../../hosts/terminal-idle';
import type { Card } from '../../model/card';
import type { Message } from '../../model/details';
import type { AgentFacts } from '../../model/facts';
import type { Screen, Verdict } from '../../model/verdict';
import { sourceOf } from '../../agents/records';
import { serverPidOf } from '../../tmux/listing';
import { remainsOf } from '../../tmux/remains';
import { crashed, paneOf } from './closed-agents';
import { endingOf, hasInterface, knowsOneShotRuns, showsTurn } from '../evidence/last-screen';
import { problemOf, type WatchedServer } from '../discovery/watched-server';
import { scanEveryMs, type ProcessScans } from '../discovery/process-scans';
import type { Tracker } from './pipeline';
import { NO_ANSWER, ORPHANED, unreachable, type Unreachable } from '../discovery/unreachable';

type Place = NonNullable<Card['place']>;

const DIED = 'Its process died in mid-turn';
// For the shell to say how its job ended, or for the pane to close with it.
const SETTLE_MS = 200;
/** From the key that quits an agent to the end of its process, at most. */
const QUIT_MS = 4000;
// Agents take a moment to follow their server when it is killed.
const RECENT_LOSS_MS = 10_000;
const SHARED_SCAN_MS = 900;
const BLANK = { text: '', title: '' };

/** Decides what has become of the agents that are no longer found in their panes. */
export class ExitDetector {
  private readonly why = new Map<string, Unreachable>();
  private readonly sweptAt = new WeakMap<WatchedServer, number>();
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
      const died = hasPane && (await wasInTurn(host, card, facts));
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
    const died = await this.diedInTurn(id, card, feed);
    if (!this.tracker.roster.headless.has(id) && !this.tracker.roster.closed.has(id))
      this.end(id, died);
  }

  private end(id: string, died: boolean): void {
    const { roster } = this.tracker;
    this.tracker.close(id);
    const closed = roster.closed.get(id);
    if (died && closed) roster.closed.set(id, crashed(id, closed, DIED));
  }

  private async diedInTurn(id: string, card: Card, feed: WatchedServer): Promise<boolean> {
    const { roster } = this.tracker;
    const { host } = feed.tmux;
    const kinds = this.tracker.kinds();
    const [row, facts, kind] = [roster.inPanes.get(id), roster.factsOf(id), kinds.find(card.kind)];
    const [{ process }, pane] = [card, paneOf(card, feed.listing)];
    if (!pane || !process || !facts || !kind || kind.isShell) return false;
    // Of a pane's own program, tmux tells how it ended.
    if (process.pid === pane.pid && pane.exit) return false;
    const hadBegun = facts.state === 'blocked' && card.lastPromptAt !== null;
    if (row && !facts.inTurn && !hadBegun && !showsTurn(row.track.verdict)) return false;
    // It is only suspended, or in the background.
    if ((await host.processes.startOf(process.pid)) === process.started) return false;

    if (row) await delay(SETTLE_MS);
    const remains = await remainsOf(feed.tmux, pane.id, pane.pid);
    if (remains === null || remains.stopped.includes(process.pid)) return false;
    const node = row?.sighting.process;
    const isOneShot = node && kinds.classify(kind, BLANK, { process: node }).rule === 'headless';
    const isFollowed = [...roster.inPanes].some(
      ([other, { sighting }]) =>
        other !== id && sighting.tmux === feed.tmux && sighting.pane.id === pane.id,
    );
    const draws = !isOneShot && hasInterface(kind);
    // The screen is the next agent's already, which only a script starts so soon.
    if (isFollowed) return row !== undefined && draws;
    // With a state before it, a rule that only guesses says nothing.
    const classify = (screen: Screen): Verdict =>
      kinds.classify(kind, screen, { previous: 'working' });
    const { isAbrupt, inTurn } = endingOf(remains, draws ? classify : null);
    if (isAbrupt) return inTurn ?? (row !== undefined || (await wasInTurn(host, card, facts)));
    // On SIGTERM a full-screen agent exits just as it does when it is quit.
    if (!row || inTurn === false || !draws || !knowsOneShotRuns(kind)) return false;
    return this.outlivedLastKey(feed, pane.tty);
  }

  /** The sweep before this one found it running so long after the last key that none ended it. */
  private async outlivedLastKey(feed: WatchedServer, tty: string): Promise<boolean> {
    const idleMs = await terminalIdleMs(feed.tmux.host, tty);
    return idleMs > Date.now() - (this.sweptAt.get(feed) ?? 0) + QUIT_MS;
  }
}

/** For an agent that nobody has watched since `facts` were true. Its own record may be newer. */
async function wasInTurn(host: Host, card: Card, facts: AgentFacts): Promise<boolean> {
  const last = await lastMessageOf(host, card);
  if (last?.role === 'assistant') return false;
  return facts.inTurn || Date.parse(last?.at ?? '') > facts.since;
}

async function lastMessageOf(host: Host, card: Card): Promise<Message | undefined> {
  const { kind, conversation, record } = card;
  const source = await sourceOf(kind);
  if (!source || !conversation || !record) return undefined;
  const account = await source
    .open(host, { conversation, record })()
    .catch(() => null);
  return account?.messages.at(-1);
}
