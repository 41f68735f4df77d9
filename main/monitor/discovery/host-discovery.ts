import type { Host } from '../../hosts/host';
import { remoteHost, remoteShell, type Transport } from '../../hosts/remote';
import { ShellEnded, type Shell } from '../../hosts/shell';
import { sshTransport } from '../../hosts/ssh';
import { runningDistributions, WSL_PREFIX, wslTransport } from '../../hosts/wsl';
import type { Problem } from '../../model/board';
import type { Settings } from '../../model/settings';
import { messageOf } from '../../model/wording';
import { problemOf, type WatchedServer } from './watched-server';
import { SCOPE_VARIABLE } from './headless-finder';
import type { Monitor } from '../monitor';
import { stampOf } from '../../store/json-file';
import { locateTmux, TmuxServer } from '../../tmux/server';
import { socketFolder, stampSockets, usualSockets } from '../../tmux/sockets';

/** What is done with the servers that the fleet finds. */
export interface Driver {
  /** A server is new, or may have come back. */
  wake(feed: WatchedServer): Promise<void>;
  /** It is no longer to be watched. */
  retire(feed: WatchedServer): Promise<void>;
}

export interface FleetOptions {
  local: Host;
  monitor: Monitor;
  settings: () => Settings;
  /** Watched beside those in the settings. */
  hosts: string[];
  platform: NodeJS.Platform;
}

interface Site {
  name: string;
  connect(): Promise<Host>;
  shell: Shell | null;
  host: Host | null;
  servers: Map<string, { feed: WatchedServer; stamp: number; triesLeft: number }>;
  problem: Problem | null;
  surveying: Promise<void> | null;
  surveyedAt: number;
}

const LOCAL_SURVEY_MS = 10_000;
const REMOTE_SURVEY_MS = 3000;
const WSL_SURVEY_MS = 10_000;

/** Finds the hosts and their tmux servers as they come and go, and gives them to the monitor. */
export class HostDiscovery {
  driver: Driver;
  /** Ends when the latest survey has looked at this machine. */
  here: Promise<void> = Promise.resolve();
  private readonly sites = new Map<string, Site>();
  private distributions: string[] = [];
  private distributionsAt = -Infinity;
  private socketsStamp = '';
  private closed = false;

  constructor(private readonly options: FleetOptions) {
    this.driver = { wake: (feed) => options.monitor.sweep(feed), retire: () => Promise.resolve() };
    options.monitor.strays.surveyor = {
      scope: options.local.env[SCOPE_VARIABLE],
      surveyNow: async ({ name }) => {
        const site = this.sites.get(name);
        await site?.surveying;
        if (!site || this.sites.get(name) !== site) return;
        site.surveyedAt = -Infinity;
        await this.visit(name);
      },
    };
  }

  /** The hosts that have answered, this machine first. */
  get hosts(): Host[] {
    return [...this.sites.values()].flatMap((site) => site.host ?? []);
  }

  /** Every host has been heard from, so an agent that is in no row is gone. */
  get complete(): boolean {
    const named = this.options.settings().hosts.every((name) => this.sites.has(name));
    return named && [...this.sites.values()].every((site) => site.problem === null);
  }

  /** Ends when every host has been looked at, but a slow one holds up no other. */
  async survey(): Promise<void> {
    const remote = this.remoteNames().then(async (names) => {
      const wanted = [this.options.local.name, ...names];
      const unwanted = [...this.sites.values()].filter(({ name }) => !wanted.includes(name));
      await Promise.all([
        ...unwanted.map((site) => this.drop(site)),
        ...names.map((name) => this.visit(name)),
      ]);
    });
    const { platform, local: host } = this.options;
    if (platform !== 'win32') this.here = this.visit(host.name);
    await Promise.all([remote, this.here]);
  }

  problems(): Problem[] {
    const { local, monitor } = this.options;
    const sites = [...this.sites.values()];
    const alone = sites.every(({ name }) => name === local.name);
    // Someone whose agents are all elsewhere needs no tmux here.
    const found = sites.flatMap(({ name, servers, problem }) => {
      const needsTmux = alone || name !== local.name || servers.size > 0;
      return problem && (needsTmux || problem.code !== 'tmux-missing') ? problem : [];
    });
    const hasServer =
      monitor.feeds.some((feed) => !feed.isDead) ||
      [...monitor.unreachable.values()].some(({ problem }) => problem);
    if (found.length > 0 || !alone || hasServer) return found;
    return [{ code: 'tmux-no-server', host: local.name, message: 'No tmux server is running.' }];
  }

  close(): void {
    this.closed = true;
    for (const site of this.sites.values()) {
      for (const { feed } of site.servers.values()) feed.tmux.close();
      site.shell?.close();
    }
    this.options.local.shell.close();
  }

  private async remoteNames(): Promise<string[]> {
    const { settings, hosts, platform, local } = this.options;
    if (platform !== 'win32' || !settings().wsl) this.distributions = [];
    else if (performance.now() - this.distributionsAt > WSL_SURVEY_MS) {
      this.distributionsAt = performance.now();
      this.distributions = await runningDistributions(local.env).catch(() => this.distributions);
    }
    const names = new Set([...settings().hosts, ...hosts, ...this.distributions]);
    return [...names].filter((name) => name !== local.name);
  }

  private visit(name: string): Promise<void> {
    if (this.closed) return Promise.resolve();
    const site = this.sites.get(name) ?? this.newSite(name);
    const isLocal = site.shell === null;
    const due =
      performance.now() - site.surveyedAt > (isLocal ? LOCAL_SURVEY_MS : REMOTE_SURVEY_MS);
    if (site.surveying) return site.surveying;
    if ((isLocal && this.mayHaveNewServer(site)) || due || site.problem) {
      site.surveying = this.surveySite(site).finally(() => {
        site.surveying = null;
        site.surveyedAt = performance.now();
      });
    }
    return site.surveying ?? Promise.resolve();
  }

  /** While the usual sockets are as they were, and one of them answers, a look can wait. */
  private mayHaveNewServer({ servers }: Site): boolean {
    const { local, settings, monitor } = this.options;
    const before = this.socketsStamp;
    this.socketsStamp = `${stampOf(socketFolder(local))} ${settings().sockets.length}`;
    const known = [...servers.values()];
    return (
      this.socketsStamp !== before ||
      settings().sockets.length > 0 ||
      monitor.departures.hasRecentLoss ||
      known.every(({ feed }) => feed.listing === null) ||
      known.some(({ feed, triesLeft }) => feed.isDead && triesLeft > 0)
    );
  }

  private newSite(name: string): Site {
    const { local } = this.options;
    const transport = name === local.name ? null : transportTo(name, local);
    const shell = transport && remoteShell(transport, local.env);
    const site: Site = {
      name,
      shell,
      connect: async () => (transport && shell ? remoteHost(transport, shell, local.env) : local),
      host: null,
      servers: new Map(),
      problem: transport && { code: 'host-down', host: name, message: `Connecting to ${name}…` },
      surveying: null,
      surveyedAt: -Infinity,
    };
    this.sites.set(name, site);
    return site;
  }

  private async surveySite(site: Site): Promise<void> {
    const { settings, monitor } = this.options;
    try {
      const host = (site.host ??= await site.connect());
      const tmuxPath = (): string => (host.isLocal ? settings().tmuxPath : '');
      let problem: Problem | null = null;
      const usual = await usualSockets(host).catch((error: unknown) => {
        if (error instanceof ShellEnded) throw error;
        problem = unreadableFolder(host, error);
        return [...site.servers.keys()];
      });
      const named = host.isLocal ? settings().sockets : [];
      const sockets = await stampSockets(host, [
        ...usual,
        ...named,
        ...monitor.strays.socketsOn(host),
      ]);
      if (this.closed || this.sites.get(site.name) !== site) return;
      await Promise.all([
        ...[...sockets].map(([socket, stamp]) =>
          this.wake(site, socket, stamp, () => new TmuxServer(host, socket, tmuxPath)),
        ),
        ...[...site.servers.keys()]
          .filter((socket) => !sockets.has(socket))
          .map((socket) => this.retire(site, socket)),
      ]);
      await monitor.departures.check(host);
      const answering = [...site.servers.values()].some(({ feed }) => feed.listing !== null);
      if (!answering) await locateTmux(host, tmuxPath());
      site.problem = problem;
    } catch (error) {
      site.problem = problemOf(error, site.name, site.shell === null);
    }
  }

  /** A socket outlives its server. A dead one is not tried again until a new server renews it. */
  private async wake(
    site: Site,
    socket: string,
    stamp: number,
    create: () => TmuxServer,
  ): Promise<void> {
    const known = site.servers.get(socket);
    const feed = known?.feed ?? this.options.monitor.addFeed(create());
    // Twice, as a server that is starting has a socket before it answers.
    const triesLeft = known?.stamp === stamp ? known.triesLeft : 2;
    const { roster, unreachable } = this.options.monitor;
    // A server that still runs may answer once tmux has been put right.
    const mayRun = [...unreachable.keys()].some((id) => roster.cardOf(id)?.host === site.name);
    const tries = !known || (feed.isDead && (triesLeft > 0 || mayRun));
    site.servers.set(socket, { feed, stamp, triesLeft: triesLeft - Number(tries) });
    if (tries) await this.driver.wake(feed);
    if (feed.isDead) feed.tmux.rest();
  }

  private async retire(site: Site, socket: string): Promise<void> {
    const feed = site.servers.get(socket)?.feed;
    if (feed === undefined) return;
    site.servers.delete(socket);
    await this.driver.retire(feed);
    this.options.monitor.removeFeed(feed);
    feed.tmux.close();
  }

  private async drop(site: Site): Promise<void> {
    this.sites.delete(site.name);
    await Promise.all([...site.servers.keys()].map((socket) => this.retire(site, socket)));
    this.options.monitor.forgetHost(site.name);
    site.shell?.close();
  }
}

function unreadableFolder(host: Host, error: unknown): Problem {
  const where = host.isLocal ? '' : `${host.name}: `;
  const message = `${where}tmux servers cannot be looked for (${messageOf(error)}). Check that you can list ${socketFolder(host)}.`;
  return { code: 'tmux-failed', host: host.name, message };
}

export function transportTo(name: string, local: Host): Transport {
  return name.startsWith(WSL_PREFIX) ? wslTransport(name, local.env) : sshTransport(name, local);
}
