import { posix } from 'node:path';
import type { Host } from '../../hosts/host';
import type { Problem } from '../../model/board';
import type { Card } from '../../model/card';
import { failureIn } from '../../agents/records';
import { serverPidOf } from '../../tmux/listing';
import { crashed } from '../state/closed-agents';
import { problemOf, type WatchedServer } from './watched-server';
import { HeadlessFinder, type HeadlessAgent } from './headless-finder';
import { scanEveryMs, type ProcessScans } from './process-scans';
import type { Tracker } from '../state/pipeline';
import { unreachable, type Unreachable } from './unreachable';

/** Whoever finds the servers, and gives them to the monitor. */
export interface Surveyor {
  /** Looks for the servers of a host at once, and ends when the new ones have been read. */
  surveyNow(host: Host): Promise<void>;
  /** Where set, only agents that work in this folder are found. */
  scope: string | undefined;
}

interface Search {
  finder: HeadlessFinder;
  at: number;
  found: HeadlessAgent[];
  /** Those among them that are in a pane of a server that cannot be reached. */
  unreachable: Map<string, Unreachable>;
}

const SHARED_SCAN_MS = 1000;

/**
 * All discovery by process or by records: the agents that have no pane, and the servers that
 * nobody has named. `isOn` switches the whole of it, so any new kind of discovery belongs here.
 */
export class ProcessDiscovery {
  surveyor: Surveyor | null = null;
  /** By host: why the last sweep failed, or null if it succeeded. */
  readonly outcomes = new Map<string, Problem | null>();
  private readonly searches = new Map<string, Search>();
  private readonly sockets = new Map<string, string[]>();
  private readonly sweeping = new Set<Host>();

  constructor(
    private readonly tracker: Tracker,
    private readonly scans: ProcessScans,
    readonly isOn: () => boolean,
    private readonly feedsOn: (host: Host) => WatchedServer[],
  ) {}

  get unreachable(): [string, Unreachable][] {
    return [...this.searches.values()]
      .flatMap((search) => [...search.unreachable])
      .filter(([id]) => this.tracker.roster.headless.has(id));
  }

  /** A server that was found by a process is watched for as long as it has a row. */
  socketsOn(host: Host): string[] {
    if (!this.isOn()) return [];
    const { inPanes, remembered, closed } = this.tracker.roster;
    const known = [...inPanes, ...remembered, ...closed].flatMap(([, { card }]) =>
      card?.host === host.name && card.place ? card.place.socket : [],
    );
    return [...known, ...(this.sockets.get(host.name) ?? [])];
  }

  forget(host: string): void {
    for (const map of [this.outcomes, this.searches, this.sockets]) map.delete(host);
    for (const [id, { card }] of this.tracker.roster.headless)
      if (card.host === host) this.tracker.remove(id);
  }

  async sweep(host: Host): Promise<void> {
    if (!this.isOn()) return this.forget(host.name);
    if (this.sweeping.has(host)) return;
    this.sweeping.add(host);
    const { tracker } = this;
    try {
      const found = await this.search(host);
      await tracker.takeHeadless(found.filter(({ id }) => !this.hasPaneRow(id)));
      for (const [id, { stray, card }] of tracker.roster.headless) {
        if (stray.host !== host || found.some((one) => one.id === id)) continue;
        tracker.close(id);
        void this.noteFailure(id, host, card);
      }
      this.outcomes.set(host.name, null);
    } catch (error) {
      this.outcomes.set(host.name, problemOf(error, host.name, host.isLocal));
    } finally {
      this.sweeping.delete(host);
    }
  }

  private async search(host: Host): Promise<HeadlessAgent[]> {
    const [kinds, { roster }] = [this.tracker.kinds(), this.tracker];
    const last = this.searches.get(host.name);
    const current = last?.finder.kinds === kinds ? last : undefined;
    const at = performance.now();
    if (current && at - current.at < scanEveryMs(host)) return current.found;
    const finder = current?.finder ?? new HeadlessFinder(host, kinds, roster, this.surveyor?.scope);
    const scan = await this.scans.recent(host.processes, SHARED_SCAN_MS);
    const inPanes = [...roster.inPanes.values()].flatMap(({ sighting: { tmux, process } }) =>
      tmux.host === host && process ? process : [],
    );
    const all = await finder.find(scan, inPanes);
    const lost = await this.findServers(host, all);
    const found = all.filter(({ id, tmux }) => tmux === null || lost.has(id));
    this.searches.set(host.name, { finder, at, found, unreachable: lost });
    return found;
  }

  /** Has the server of each agent in a pane watched. Gives the agents for which that fails. */
  private async findServers(host: Host, all: HeadlessAgent[]): Promise<Map<string, Unreachable>> {
    const inPanes = all.flatMap(({ id, tmux, process }) => (tmux ? { id, process, ...tmux } : []));
    const unwatched = inPanes.filter((agent) => !this.feedOf(host, agent));
    this.sockets.set(
      host.name,
      unwatched.map(({ socket }) => socket),
    );
    if (unwatched.length > 0) await this.surveyor?.surveyNow(host);
    const lost = new Map<string, Unreachable>();
    for (const agent of inPanes.filter(({ id }) => !this.hasPaneRow(id))) {
      const { id, process, socket } = agent;
      const feed = this.feedOf(host, agent);
      // It has started with no output, so nothing has drawn a sweep to its pane.
      if (feed) feed.scanner.suspect(agent.pane);
      if (feed || (await host.processes.startOf(process.pid)) !== process.started) continue;
      const isTaken = this.feedsOn(host).some(
        ({ tmux, listing }) => listing && tmux.socket === socket,
      );
      const exists = await host.files.stat(socket).catch(() => null);
      const state = !exists ? 'gone' : isTaken ? 'taken' : 'refusing';
      lost.set(id, unreachable(host, { pid: agent.server, socket }, state));
    }
    return lost;
  }

  /** By its pid, since a socket can have several paths. One that has not answered has only a name. */
  private feedOf(
    host: Host,
    { server, socket }: { server: number; socket: string },
  ): WatchedServer | undefined {
    return this.feedsOn(host).find(({ isDead, scanner: { listing }, tmux }) =>
      listing
        ? !isDead && serverPidOf(listing.server) === server
        : !isDead && posix.basename(tmux.socket) === posix.basename(socket),
    );
  }

  private hasPaneRow(id: string): boolean {
    const { inPanes, remembered } = this.tracker.roster;
    return inPanes.has(id) || Boolean(remembered.get(id)?.card?.place);
  }

  /** A run that ends on a failed request has failed. A child's failure is its parent's to tell. */
  private async noteFailure(id: string, host: Host, card: Card): Promise<void> {
    const { roster } = this.tracker;
    const failure = card.child ? null : await failureIn(host, card);
    const closed = roster.closed.get(id);
    if (failure && closed) roster.closed.set(id, crashed(id, closed, failure));
  }
}
