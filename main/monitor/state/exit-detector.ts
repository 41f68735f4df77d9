import type { KindSet } from '../../agents/kind-set';
import { builtInKind } from '../../agents/kinds';
import { failureIn } from '../../agents/records';
import type { Host } from '../../hosts/host';
import type { Card } from '../../model/agent-card';
import type { AgentFacts } from '../../model/facts';
import type { ProcessSnapshot } from '../../platform/process-table';
import { isUnreaped, serverPidOf } from '../../tmux/listing';
import type { FoundAgent } from '../discovery/found-agent';
import type { ProcessScans } from '../discovery/process-scans';
import { NO_ANSWER, ORPHANED, unreachable, type Unreachable } from '../discovery/unreachable';
import { problemOf, type WatchedServer } from '../discovery/watched-server';
import { showsInterface } from '../evidence/last-screen';
import type { AgentList, Running } from './agent-list';
import { crashed, isResumable, paneOf, withExit } from './closed-agents';
import { diedInTurn, diedOutside, hasOpenTurnOnRecord, type Exit } from './died-in-turn';

type PaneCard = Card & { place: NonNullable<Card['place']> };

export interface ExitDelegate {
  kinds(): KindSet;
  now(): number;
  serverOf(card: Card): WatchedServer | undefined;
  stopSources(agent: string): void;
}

const DIED = 'Its process died in mid-turn';
// Agents take a moment to end after their server is killed.
const RECENT_LOSS_MS = 10_000;
const SHARED_SCAN_MS = 900;
// Limited, in case tmux never says how a program ended.
const EXIT_WAIT_MS = 2000;

/** Decides what has become of the agents that discovery no longer finds. Only proof closes one. */
export class ExitDetector {
  private readonly reasons = new Map<string, Unreachable>();
  private readonly sweptAt = new WeakMap<WatchedServer | Host, number>();
  private readonly withInterface = new Set<string>();
  /** When a row's process was first found gone while tmux could not yet say how it ended. */
  private readonly goneAt = new WeakMap<Card, number>();
  private lostAt = -Infinity;

  constructor(
    private readonly agents: AgentList,
    private readonly scans: ProcessScans,
    private readonly delegate: ExitDelegate,
  ) {}

  /** The agents whose server cannot be reached, and that are not known to have ended. */
  get unreachable(): [string, Unreachable][] {
    return [...this.reasons].filter(([id]) => this.agents.missing.has(id));
  }

  /** A server has just been lost, so its agents are checked more often. */
  get hasRecentLoss(): boolean {
    return performance.now() - this.lostAt < RECENT_LOSS_MS && this.unreachable.length > 0;
  }

  /** `present` are all the agents that the server has, or none if it gave no answer. */
  async checkServer(server: WatchedServer, present: ReadonlySet<string>): Promise<void> {
    const { agents, delegate } = this;
    const run = server.listing?.server;
    this.noteInterfaces();
    if (this.markMissing(server, run)) await this.checkMissing(server.tmux.host, 0);
    const left = [...agents.running, ...agents.missing].flatMap(([id, { card }]) => {
      // A job outlives the pane that shows it.
      if (present.has(id) || !card?.place || card.job || card.place.server !== run) return [];
      return delegate.serverOf(card) === server ? this.closeInPane(id, card, server) : [];
    });
    await Promise.all(left);
    if (run === undefined) return;
    this.sweptAt.set(server, Date.now());
    for (const [id, closed] of agents.closed) {
      if (delegate.serverOf(closed.card) !== server) continue;
      agents.closed.set(id, withExit(id, closed, paneOf(closed.card, server.listing)));
    }
  }

  /** `present` are all the agents of the host that have no pane of their own. */
  async checkHeadless(host: Host, present: ReadonlySet<string>): Promise<void> {
    const gone = [...this.agents.running.values()].filter(
      ({ agent }) => !hasOwnPane(agent) && agent.host === host && !present.has(agent.id),
    );
    // The last check may have been of an earlier scan.
    const seenAt = (this.sweptAt.get(host) ?? 0) - host.processScanEveryMs;
    this.sweptAt.set(host, Date.now());
    await Promise.all(gone.map((row) => this.closeOutside(row, seenAt)));
  }

  /** Marks a server's agents as missing, except those of its present `run`. True if there were any. */
  markMissing(server: WatchedServer, run?: string): boolean {
    const lost = this.agents
      .inPanes()
      .filter(({ agent }) => agent.tmux === server.tmux && agent.server !== run);
    for (const { agent } of lost) {
      this.delegate.stopSources(agent.id);
      this.agents.markMissing(agent.id);
      this.reasons.set(agent.id, NO_ANSWER);
      this.lostAt = performance.now();
    }
    return lost.length > 0;
  }

  /** Asks the process table about each agent whose server cannot say what became of it. */
  async checkMissing(
    host: Host,
    maxAgeMs = this.hasRecentLoss ? SHARED_SCAN_MS : host.processScanEveryMs,
  ): Promise<void> {
    const { missing, closed } = this.agents;
    for (const id of this.reasons.keys()) if (!missing.has(id)) this.reasons.delete(id);
    let scan: Promise<ProcessSnapshot> | undefined;
    const scanOnce = (): Promise<ProcessSnapshot> =>
      (scan ??= this.scans.recent(host.processes, maxAgeMs));
    for (const [id, { card, facts }] of [...missing]) {
      if (!this.hasLostServer(card, host)) continue;
      try {
        await this.checkProcess(id, card, facts, host, await scanOnce());
      } catch (error) {
        this.reasons.set(id, { ...NO_ANSWER, problem: problemOf(error, host.name, host.isLocal) });
      }
    }
    // Closing a crashed agent's pane ends its error, also when that ended the server.
    for (const [id, one] of [...closed]) {
      const { card, episode } = one;
      if (episode === null || !this.hasLostServer(card, host)) continue;
      const table = await scanOnce().catch(() => null);
      if (table && !hasServer(card, table) && closed.get(id) === one) {
        closed.set(id, withExit(id, one, undefined));
      }
    }
  }

  close(id: string, failure: string | null = null): void {
    const { agents, delegate } = this;
    const isWatchedKind = delegate.kinds().find(agents.cardOf(id)?.kind ?? '') !== undefined;
    if (!isWatchedKind) return this.remove(id);
    delegate.stopSources(id);
    agents.close(id, delegate.now());
    this.markFailed(id, failure);
  }

  remove(id: string): void {
    this.delegate.stopSources(id);
    this.agents.remove(id);
  }

  /** False while its server has still to be asked, or will tell in its next sweep. */
  private hasLostServer(card: Card | undefined, host: Host): card is PaneCard {
    if (card?.host !== host.name || !card.place || card.job) return false;
    const server = this.delegate.serverOf(card);
    const run = card.place.server;
    return !server || server.fault !== null || (server.listing?.server ?? run) !== run;
  }

  private async checkProcess(
    id: string,
    card: PaneCard,
    facts: AgentFacts,
    host: Host,
    scan: ProcessSnapshot,
  ): Promise<void> {
    const { process, place } = card;
    const server = this.delegate.serverOf(card);
    const pid = serverPidOf(place.server);
    const serverRuns = hasServer(card, scan);
    const hasPane =
      serverRuns && scan.details(place.panePid) && scan.ancestors(place.panePid)[0] === pid;
    const runs = process ? scan.details(process.pid)?.started === process.started : hasPane;
    // A server that is only slow can still tell how the agent ended.
    const mayAnswer = serverRuns && server?.fault && !server.isDead;
    if (!runs && !mayAnswer) {
      // The scan may be older than an agent that is known only from the owner's facts.
      if (process && (await host.processes.startOf(process.pid)) === process.started) return;
      const died = hasPane && (await hasOpenTurnOnRecord(host, card, facts));
      if (!this.agents.missing.has(id)) return;
      this.close(id, died ? DIED : null);
      // After a reboot, a new server may have the pid of the old one.
      const hasNewServer = server?.listing && serverPidOf(server.listing.server) === pid;
      if (!serverRuns || hasNewServer) this.markInterrupted(id);
    } else if (!serverRuns) this.reasons.set(id, ORPHANED);
    else if (mayAnswer) this.reasons.set(id, NO_ANSWER);
    else {
      const exists = await host.files.stat(place.socket).catch(() => null);
      const state = !exists ? 'gone' : server?.listing ? 'taken' : 'refusing';
      // Its socket is there, but is no longer to be watched.
      if (exists && !server) this.reasons.delete(id);
      else this.reasons.set(id, unreachable(host, { pid, socket: place.socket }, state));
    }
  }

  private async closeInPane(id: string, card: Card, server: WatchedServer): Promise<void> {
    const exit = this.exitOf(id, card, server);
    if (exit && (await this.awaitsExitStatus(exit))) return;
    const died = exit !== null && (await diedInTurn(exit, this.delegate.kinds()));
    // Meanwhile it may have been closed, or found running outside its pane.
    if (this.agents.inPane(id) ?? this.agents.missing.has(id)) this.close(id, died ? DIED : null);
  }

  /**
   * A pane's program is gone a moment before tmux knows how it ended. Its row stays until then, as
   * a closed row may expire before the next listing shows that it crashed.
   */
  private async awaitsExitStatus({ card, pane, tmux, lastSeen }: Exit): Promise<boolean> {
    if (!lastSeen || card.process?.pid !== pane.pid) return false;
    if (pane.exit ? !isUnreaped(pane) : await tmux.host.processes.startOf(pane.pid)) return false;
    const goneAt = this.goneAt.get(card) ?? performance.now();
    this.goneAt.set(card, goneAt);
    return performance.now() - goneAt < EXIT_WAIT_MS;
  }

  private async closeOutside(row: Running, seenAt: number): Promise<void> {
    const { id, host } = row.agent;
    const died = await diedOutside(row, seenAt).catch(() => false);
    // Meanwhile it may have been closed, or found in a pane.
    const now = this.agents.running.get(id);
    if (now === undefined || hasOwnPane(now.agent)) return;
    if (isLeftover(row)) return this.remove(id);
    this.close(id, died ? DIED : null);
    // An agent that a person quits has shown its error already.
    if (isRun(row.agent)) void this.noteFailedRun(id, host, row.card);
  }

  /** A run that ends on a failed request has failed. A child's failure is its parent's to report. */
  private async noteFailedRun(id: string, host: Host, card: Card): Promise<void> {
    if (!card.child) this.markFailed(id, await failureIn(host, card));
  }

  private markInterrupted(id: string): void {
    const closed = this.agents.closed.get(id);
    if (closed) this.agents.closed.set(id, { ...closed, interrupted: isResumable(closed.card) });
  }

  private markFailed(id: string, failure: string | null): void {
    const closed = this.agents.closed.get(id);
    if (failure && closed) this.agents.closed.set(id, crashed(id, closed, failure));
  }

  /** An agent may clear its interface away before it exits, so its last screen does not tell. */
  private noteInterfaces(): void {
    const { running } = this.agents;
    for (const id of this.withInterface) if (!running.has(id)) this.withInterface.delete(id);
    for (const [id, { agent }] of running) {
      if (agent.screen && showsInterface(agent.reading.verdict)) this.withInterface.add(id);
    }
  }

  private exitOf(id: string, card: Card, server: WatchedServer): Exit | null {
    const { agents } = this;
    const { tmux } = server;
    const [row, facts] = [agents.inPane(id), agents.factsOf(id)];
    const kind = this.delegate.kinds().find(card.kind);
    const pane = paneOf(card, server.listing);
    if (!pane || !facts || !kind) return null;
    const isReplaced = agents
      .inPanes()
      .some(({ agent }) => agent.id !== id && agent.tmux === tmux && agent.pane.id === pane.id);
    const lastSeen = row && {
      at: this.sweptAt.get(server) ?? 0,
      verdict: row.track.verdict,
      process: row.agent.process,
      hasShownInterface: this.withInterface.has(id),
    };
    return { card, facts, kind, tmux, pane, isReplaced, lastSeen: lastSeen ?? null };
  }
}

function hasOwnPane({ place, job }: FoundAgent): boolean {
  return place === 'tmux' && !job;
}

/** The program behind a launcher can outlive its pane for a moment, with its conversation let go. */
function isLeftover({ agent, card }: Running): boolean {
  const lacksConversation = !!builtInKind(card.kind)?.loadRecords && card.conversation === null;
  return agent.place === 'none' && !agent.isOneShot && !card.child && lacksConversation;
}

function isRun(agent: FoundAgent): boolean {
  return agent.place === 'none' || (agent.place !== 'tmux' && agent.isOneShot);
}

function hasServer({ place }: PaneCard, scan: ProcessSnapshot): boolean {
  return scan.details(serverPidOf(place.server))?.name.startsWith('tmux') ?? false;
}
