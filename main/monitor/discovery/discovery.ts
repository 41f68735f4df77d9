import type { KindSet } from '../../agents/kind-set';
import type { Host, LocalHost } from '../../hosts/host';
import type { Problem } from '../../model/board';
import type { Card } from '../../model/agent-card';
import type { Settings } from '../../model/settings';
import type { Pane } from '../../tmux/listing';
import type { TmuxServer } from '../../tmux/server';
import type { AgentList, InPane } from '../state/agent-list';
import { paneOf, sharesPane } from '../state/closed-agents';
import { ExitDetector } from '../state/exit-detector';
import type { Pipeline } from '../state/pipeline';
import { DumpSources } from '../evidence/dump-source';
import { JobViewers } from './job-viewers';
import type { FoundAgent, HeadlessAgent, PaneAgent, Viewer } from './found-agent';
import { SCOPE_VARIABLE } from './headless-finder';
import { HostDiscovery } from './host-discovery';
import { PaneScanner } from './pane-scanner';
import { ProcessChanges } from './process-changes';
import { ProcessDiscovery } from './process-discovery';
import { ProcessScans } from './process-scans';
import type { Unreachable } from './unreachable';
import type { WatchedServer } from './watched-server';

export interface DiscoveryOptions {
  local: LocalHost;
  settings: () => Settings;
  /** False while the settings are broken, and the person's own hosts and kinds are not known. */
  areSettingsKnown: () => boolean;
  extraHosts: () => string[];
  kinds: () => KindSet;
  now: () => number;
  isOneOff: boolean;
  /** A server is new, or may have come back. */
  onServer: (server: WatchedServer) => Promise<void>;
  onServerRemoved: (server: WatchedServer) => Promise<void>;
}

/** Finds the agents of every host, in panes and outside them, and hands them to the pipeline. */
export class Discovery {
  private readonly scans = new ProcessScans();
  private readonly hostDiscovery: HostDiscovery;
  private readonly processDiscovery: ProcessDiscovery;
  private readonly exits: ExitDetector;
  private readonly viewers = new JobViewers();
  private readonly dumps: DumpSources;
  private readonly processChanges: ProcessChanges;

  constructor(
    private readonly agents: AgentList,
    private readonly pipeline: Pick<Pipeline, 'take' | 'takePushed' | 'drop'>,
    private readonly options: DiscoveryOptions,
  ) {
    const { local, settings, kinds, now } = options;
    this.exits = new ExitDetector(agents, this.scans, {
      kinds,
      now,
      serverOf: (card) => this.hostDiscovery.serverOf(card),
      stopSources: (id) => pipeline.drop(id),
    });
    this.processChanges = new ProcessChanges(local.platform);
    this.dumps = new DumpSources({
      ...{ kinds, platform: local.platform, isOneOff: options.isOneOff },
      lastKnown: (id) => agents.lastShown(id),
      isCovered: (id) => agents.running.get(id)?.records.isWatched ?? false,
      onScreen: (agent) => pipeline.takePushed(agent),
    });
    this.processDiscovery = new ProcessDiscovery(agents, this.scans, local.env[SCOPE_VARIABLE], {
      kinds,
      isOn: () => settings().findHeadless,
      isScanDue: (host) => this.isScanDue(host),
      serversOn: (host) => this.servers.filter(({ tmux }) => tmux.host === host),
      findServers: (host) => this.hostDiscovery.searchNow(host),
      viewersOn: (host) => this.viewers.processesOn(host),
      onAgents: (host, found, viewers) => this.takeHeadless(host, found, viewers),
    });
    this.hostDiscovery = new HostDiscovery(local, {
      settings,
      extraHosts: options.extraHosts,
      extraSockets: (host) => this.processDiscovery.socketsOn(host),
      newScanner: (tmux) => this.newScanner(tmux),
      hasUnreachable: (host) =>
        [...this.unreachable.keys()].some((id) => agents.cardOf(id)?.host === host),
      hasRecentLoss: () => this.exits.hasRecentLoss,
      onServer: options.onServer,
      onServerRemoved: async (server) => {
        await options.onServerRemoved(server);
        await this.releaseJobs(server);
        this.exits.markMissing(server);
      },
      onHostSearched: (host) => this.exits.checkMissing(host),
      onHostRemoved: (name) => this.forgetHost(name),
    });
  }

  /** The hosts that have answered, this machine first. */
  get hosts(): Host[] {
    return this.hostDiscovery.hosts;
  }

  get servers(): readonly WatchedServer[] {
    return this.hostDiscovery.servers;
  }

  /** The tmux servers that answer. */
  get answering(): TmuxServer[] {
    return this.servers.flatMap(({ listing, tmux }) => (listing ? tmux : []));
  }

  requireHost(name: string): Host {
    const host = this.hosts.find((one) => one.name === name);
    if (host === undefined) throw new Error(`${name} is not being watched, or does not answer.`);
    return host;
  }

  /** By id, the agents that still run on a server that cannot be reached. */
  get unreachable(): Map<string, Unreachable> {
    return new Map([...this.exits.unreachable, ...this.processDiscovery.unreachable]);
  }

  /** The agents in the panes of one server, or of all, as far as those servers answer. */
  readableAgents(only?: WatchedServer): InPane[] {
    const answering = (only ? [only] : this.servers).flatMap((one) => (one.fault ? [] : one.tmux));
    return this.agents.inPanes().filter(({ agent }) => answering.includes(agent.tmux));
  }

  /** The pane of an agent, or the one that a closed agent has left, if that is still there. */
  paneOf(id: string): { tmux: TmuxServer; pane: Pane } | undefined {
    const card = this.agents.closed.get(id)?.card;
    if (card === undefined) return this.agents.inPane(id)?.agent;
    const server = this.hostDiscovery.serverOf(card);
    const pane = paneOf(card, server?.listing ?? null);
    return server && pane && !this.isDisplaced(card) ? { tmux: server.tmux, pane } : undefined;
  }

  /** Its tmux server, or for a headless agent its host, has stopped answering. */
  isLost(card: Card): boolean {
    if (card.place === null) return Boolean(this.processDiscovery.faults.get(card.host));
    return Boolean(this.hostDiscovery.serverOf(card)?.fault);
  }

  /** The id of a closed agent's pane has gone to another agent, or to another run of tmux. */
  isDisplaced(card: Card): boolean {
    const listing = this.hostDiscovery.serverOf(card)?.listing;
    if (listing && listing.server !== card.place?.server) return true;
    return [...this.agents.running.values()].some((row) => sharesPane(row.card, card));
  }

  problems(): Problem[] {
    // Someone who runs agents in tabs or in an editor may have no use for tmux.
    const needsTmux = [...this.agents.running.values()].every(
      ({ card }) => card.outside === 'none',
    );
    const ofLostServers = [...this.unreachable.values()].flatMap(({ problem }) => problem ?? []);
    return [
      ...[...this.processDiscovery.faults.values()].flatMap((problem) => problem ?? []),
      ...ofLostServers,
      ...this.servers.flatMap(({ isDead, fault }) => (isDead ? [] : (fault ?? []))),
      ...this.hostDiscovery
        .problems(ofLostServers.length > 0)
        .filter(({ code }) => needsTmux || (code !== 'tmux-missing' && code !== 'tmux-no-server')),
    ];
  }

  /** Looks for tmux servers that have come or gone. The two promises end independently. */
  findServers(): { here: Promise<void>; elsewhere: Promise<void> } {
    return {
      here: this.hostDiscovery.searchHere(),
      elsewhere: this.hostDiscovery.searchElsewhere(),
    };
  }

  /** Uses the last scan of a host's processes while that is recent. */
  async findHeadless(): Promise<void> {
    // Until an agent in a pane has its row, it would be asked about like one that has no pane.
    const hosts = this.hosts.filter((host) => !this.hostDiscovery.isConnecting(host));
    await Promise.all(hosts.map((host) => this.processDiscovery.sweep(host)));
  }

  async findHeadlessNow(where: 'here' | 'everywhere'): Promise<void> {
    const hosts = this.hosts.filter(({ isLocal }) => isLocal || where === 'everywhere');
    await Promise.all(hosts.map((host) => this.processDiscovery.sweepNow(host)));
  }

  /** Lists a server's panes, and reads those that may have changed along with the `wanted` ones. */
  async sweep(
    server: WatchedServer,
    wanted: ReadonlySet<string>,
    isRoutine = false,
  ): Promise<void> {
    if (server.scanner.kinds !== this.options.kinds())
      server.scanner = this.newScanner(server.tmux);
    await this.attempt(server, async () => {
      const areKindsKnown = this.options.areSettingsKnown();
      const found = await server.scanner.sweep(wanted, isRoutine);
      this.viewers.keepOnly(server.tmux, found);
      await this.takePanes(server, found);
      server.fault = null;
      const unrecognised = areKindsKnown ? [] : await this.missingButRunning(server);
      await this.exits.checkServer(
        server,
        new Set([...found.map(({ id }) => id), ...unrecognised]),
      );
    });
  }

  async readPanes(server: WatchedServer, wanted: ReadonlySet<string>): Promise<void> {
    await this.attempt(server, async () =>
      this.takePanes(server, await server.scanner.readPanes(wanted)),
    );
  }

  /**
   * Deals with the agents of an earlier run that were not found again. A headless one has closed once
   * its host has been searched. One whose host is no longer watched goes once all hosts have answered.
   */
  closeOrDropMissing(): void {
    const { agents, exits, hostDiscovery, options } = this;
    // An agent may be missing only because its host, socket or kind is in the broken file.
    if (!options.areSettingsKnown()) return;
    const { findHeadless, keepClosedHours } = options.settings();
    const silent = hostDiscovery.problems(true).map(({ host }) => host);
    const answered = this.hosts.map(({ name }) => name).filter((name) => !silent.includes(name));
    for (const [id, { card }] of agents.missing) {
      const hasOwnPane = card?.place && !card.job;
      if (!card || !answered.includes(card.host) || (!hasOwnPane && !findHeadless)) {
        if (hostDiscovery.isComplete) exits.remove(id);
      } else if (!hasOwnPane && this.processDiscovery.faults.get(card.host) === null)
        exits.close(id);
    }
    agents.expireClosed(keepClosedHours, options.now());
  }

  close(): void {
    this.dumps.keepOnly([]);
    this.hostDiscovery.close();
  }

  private isScanDue(host: Host): boolean {
    if (!host.isLocal || host.inspector.isCheap) return true;
    const rows = [...this.agents.running.values()].filter(({ agent }) => agent.host === host);
    const clients = this.servers.flatMap(({ tmux, listing }) =>
      tmux.host === host && listing ? listing.clients.map(({ tty }) => tty) : [],
    );
    return this.processChanges.isScanDue(rows, clients);
  }

  private async attempt(server: WatchedServer, read: () => Promise<void>): Promise<void> {
    await server.attempt(read);
    if (!server.isDead) return;
    await this.releaseJobs(server);
    await this.exits.checkServer(server, new Set());
  }

  private async takePanes({ tmux }: WatchedServer, found: PaneAgent[]): Promise<void> {
    const { viewers } = this;
    if (!this.options.settings().findHeadless) return this.pipeline.take(found);
    const own = await viewers.withoutViewers(found);
    const parked = viewers.viewersOn(tmux.host).filter(({ id }) => this.agents.cardOf(id));
    for (const { id } of parked) this.removeViewer({ id, job: viewers.jobOf(id) });
    // Its conversation has just moved to a job, which should have its row at once.
    if (parked.length > 0 && !this.options.isOneOff) void this.processDiscovery.sweepNow(tmux.host);
    const wasRead = (job: FoundAgent): boolean =>
      job.place === 'tmux' && found.some(({ pane }) => pane === job.pane);
    const jobs = viewers.jobsOn(tmux.host).filter((job) => wasRead(job) || this.hasMoved(job));
    await this.pipeline.take([...own, ...jobs]);
  }

  private removeViewer({ id, job }: Viewer): void {
    if (job !== null) this.agents.handOver(id, job);
    this.exits.remove(id);
  }

  /** The jobs that the panes of a lost server showed go on in the background. */
  private async releaseJobs(server: WatchedServer): Promise<void> {
    this.viewers.keepOnly(server.tmux, []);
    await this.takePanes(server, []);
  }

  /** Whether a job has come into a pane, or left one, since its row was last updated. */
  private hasMoved(job: FoundAgent): boolean {
    const pane = this.agents.inPane(job.id)?.agent.pane.id;
    return pane !== (job.place === 'tmux' ? job.pane.id : undefined);
  }

  private async takeHeadless(host: Host, found: HeadlessAgent[], others: Viewer[]): Promise<void> {
    const { viewers, exits } = this;
    const read = host.isLocal ? await this.dumps.withScreens(found) : found;
    viewers.setJobs(host, found);
    if (this.options.settings().findHeadless) {
      for (const viewer of others) this.removeViewer(viewer);
      const jobs = viewers.jobsOn(host).filter((job) => job.place !== 'tmux' || this.hasMoved(job));
      await this.pipeline.take([...read.filter(({ job }) => !job), ...jobs]);
      return exits.checkHeadless(host, new Set(found.map(({ id }) => id)));
    }
    for (const [id, { agent }] of this.agents.running) {
      if (agent.place !== 'tmux' || agent.job) exits.remove(id);
    }
  }

  private forgetHost(name: string): void {
    const { running, closed, missing } = this.agents;
    for (const [id, { card }] of [...running, ...closed, ...missing]) {
      if (card?.host === name) this.exits.remove(id);
    }
    this.processDiscovery.forget(name);
  }

  private async missingButRunning(server: WatchedServer): Promise<string[]> {
    const ids: string[] = [];
    for (const [id, { card }] of [...this.agents.missing]) {
      if (!card?.process || this.hostDiscovery.serverOf(card) !== server) continue;
      const { pid, started } = card.process;
      if ((await server.tmux.host.processes.startOf(pid)) === started) ids.push(id);
    }
    return ids;
  }

  private newScanner(tmux: TmuxServer): PaneScanner {
    const { kinds, now } = this.options;
    const { agents, scans } = this;
    const lastShown = agents.lastShown.bind(agents);
    return new PaneScanner(
      tmux,
      kinds(),
      now,
      lastShown,
      scans,
      agents.earlierWithTitle.bind(agents),
    );
  }
}
