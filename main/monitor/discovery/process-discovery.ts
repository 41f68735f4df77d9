import { posix } from 'node:path';
import type { KindSet } from '../../agents/kind-set';
import type { Host } from '../../hosts/host';
import type { Problem } from '../../model/board';
import type { ProcessNode } from '../../model/process';
import { serverPidOf } from '../../tmux/listing';
import type { AgentList } from '../state/agent-list';
import type { HeadlessAgent, Viewer } from './found-agent';
import { HeadlessFinder, type FoundProcess } from './headless-finder';
import { type ProcessScans } from './process-scans';
import { unreachable, type Unreachable } from './unreachable';
import { problemOf, type WatchedServer } from './watched-server';

export interface ProcessDiscoveryDelegate {
  /** The `findHeadless` setting. */
  isOn(): boolean;
  kinds(): KindSet;
  /** False if nothing says that its processes have changed. */
  isScanDue(host: Host): boolean;
  serversOn(host: Host): WatchedServer[];
  /** Looks for the servers of a host at once, and ends when the new ones have been read. */
  findServers(host: Host): Promise<void>;
  /** The processes in panes that only show a job. */
  viewersOn(host: Host): ProcessNode[];
  /** Gets all the agents of a host that have no pane, and the processes that are to have no row. */
  onAgents(host: Host, agents: HeadlessAgent[], viewers: Viewer[]): Promise<void>;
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
 * Finds, in a host's process table, the agents that have no pane and the tmux servers that are in
 * no usual place. One setting switches all of it off, so any other way of finding belongs here too.
 */
export class ProcessDiscovery {
  /** By host: why the last search failed, or null if it succeeded. */
  readonly faults = new Map<string, Problem | null>();
  private readonly searches = new Map<string, Search>();
  private readonly sockets = new Map<string, string[]>();
  private readonly running = new Map<Host, Promise<void>>();

  constructor(
    private readonly agents: AgentList,
    private readonly scans: ProcessScans,
    /** Where set, only agents that work in this folder are found. */
    private readonly scope: string | undefined,
    private readonly delegate: ProcessDiscoveryDelegate,
  ) {}

  get unreachable(): [string, Unreachable][] {
    return [...this.searches.values()]
      .flatMap((search) => [...search.unreachable])
      .filter(([id]) => this.agents.running.get(id)?.agent.place === 'none');
  }

  /** A server that was found by a process is watched for as long as it has a row. */
  socketsOn(host: Host): string[] {
    if (!this.delegate.isOn()) return [];
    const { running, missing, closed } = this.agents;
    const known = [...running, ...missing, ...closed].flatMap(([, { card }]) =>
      card?.host === host.name && card.place ? card.place.socket : [],
    );
    return [...known, ...(this.sockets.get(host.name) ?? [])];
  }

  forget(host: string): void {
    for (const map of [this.faults, this.searches, this.sockets]) map.delete(host);
  }

  /** Reports the host's agents. The process table is read again only if the last scan is old. */
  sweep(host: Host, maxAgeMs = host.processScanEveryMs): Promise<void> {
    const sweep =
      this.running.get(host) ??
      this.report(host, maxAgeMs).finally(() => this.running.delete(host));
    this.running.set(host, sweep);
    return sweep;
  }

  async sweepNow(host: Host): Promise<void> {
    await this.running.get(host);
    await this.sweep(host, 0);
  }

  private async report(host: Host, maxAgeMs: number): Promise<void> {
    if (!this.delegate.isOn()) {
      this.forget(host.name);
      return this.delegate.onAgents(host, [], []);
    }
    try {
      const found = await this.search(host, maxAgeMs);
      await this.delegate.onAgents(
        host,
        found.filter(({ id, job }) => job ?? !this.hasPaneRow(id)),
        this.searches.get(host.name)?.finder.viewers ?? [],
      );
      this.faults.set(host.name, null);
    } catch (error) {
      this.faults.set(host.name, problemOf(error, host.name, host.isLocal));
    }
  }

  private async search(host: Host, maxAgeMs: number): Promise<HeadlessAgent[]> {
    const kinds = this.delegate.kinds();
    const last = this.searches.get(host.name);
    const current = last?.finder.kinds === kinds ? last : undefined;
    const at = performance.now();
    if (current && at - current.at < maxAgeMs) return current.found;
    if (current && maxAgeMs > 0 && !this.delegate.isScanDue(host)) return current.found;
    const finder = current?.finder ?? new HeadlessFinder(host, kinds, this.agents, this.scope);
    const scan = await this.scans.recent(host.processes, Math.min(maxAgeMs, SHARED_SCAN_MS));
    const inPanes = this.agents
      .inPanes()
      .flatMap(({ agent }) => (agent.host === host && !agent.job && agent.process) || []);
    const all = await finder.find(scan, [...inPanes, ...this.delegate.viewersOn(host)]);
    const lost = await this.findServers(host, all);
    const found = all.flatMap(({ agent, pane }) => (!pane || lost.has(agent.id) ? agent : []));
    this.searches.set(host.name, { finder, at, found, unreachable: lost });
    return found;
  }

  /** Has the server of each agent in a pane watched. Gives the agents for which that fails. */
  private async findServers(host: Host, all: FoundProcess[]): Promise<Map<string, Unreachable>> {
    const inPanes = all.flatMap(({ agent, pane }) => (pane ? { ...pane, agent } : []));
    const unwatched = inPanes.filter((one) => !this.serverOf(host, one));
    this.sockets.set(
      host.name,
      unwatched.map(({ socket }) => socket),
    );
    if (unwatched.length > 0) await this.delegate.findServers(host);
    const lost = new Map<string, Unreachable>();
    for (const one of inPanes.filter(({ agent }) => !this.hasPaneRow(agent.id))) {
      const { agent, socket } = one;
      const server = this.serverOf(host, one);
      // It has started with no output, so no sweep has had a reason to inspect its pane.
      server?.scanner.inspectNext(one.pane);
      if (server || (await host.processes.startOf(agent.process.pid)) !== agent.process.started) {
        continue;
      }
      const isTaken = this.delegate
        .serversOn(host)
        .some(({ tmux, listing }) => listing && tmux.socket === socket);
      const exists = await host.files.stat(socket).catch(() => null);
      const state = !exists ? 'gone' : isTaken ? 'taken' : 'refusing';
      lost.set(agent.id, unreachable(host, { pid: one.server, socket }, state));
    }
    return lost;
  }

  /** By its pid, since a socket can have several paths. Until a server answers, its pid is not known. */
  private serverOf(
    host: Host,
    { server, socket }: { server: number; socket: string },
  ): WatchedServer | undefined {
    return this.delegate
      .serversOn(host)
      .find(({ isDead, scanner: { listing }, tmux }) =>
        listing
          ? !isDead && serverPidOf(listing.server) === server
          : !isDead && posix.basename(tmux.socket) === posix.basename(socket),
      );
  }

  private hasPaneRow(id: string): boolean {
    return Boolean(this.agents.inPane(id) ?? this.agents.missing.get(id)?.card?.place);
  }
}
