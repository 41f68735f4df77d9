import type { Host, LocalHost } from '../../hosts/host';
import { remoteHost, remoteShell, type Transport } from '../../hosts/remote';
import { ShellEnded, type Shell } from '../../hosts/shell';
import { sshTransport } from '../../hosts/ssh';
import { runningDistributions, WSL_PREFIX, wslTransport } from '../../hosts/wsl';
import type { Problem } from '../../model/board';
import type { Card } from '../../model/agent-card';
import type { Settings } from '../../model/settings';
import { messageOf } from '../../model/wording';
import { stampOf } from '../../store/json-file';
import { locateTmux, TmuxServer } from '../../tmux/server';
import { socketFolder, stampSockets, usualSockets } from '../../tmux/sockets';
import type { PaneScanner } from './pane-scanner';
import { problemOf, WatchedServer } from './watched-server';

export interface HostDiscoveryDelegate {
  settings(): Settings;
  /** SSH hosts to watch besides those in the settings. */
  extraHosts(): string[];
  /** Sockets that were found in another way than by listing the usual folder. */
  extraSockets(host: Host): string[];
  newScanner(tmux: TmuxServer): PaneScanner;
  /** Agents still run on a server of this host that cannot be reached. */
  hasUnreachable(host: string): boolean;
  hasRecentLoss(): boolean;
  /** A server is new, or may have come back. */
  onServer(server: WatchedServer): Promise<void>;
  onServerRemoved(server: WatchedServer): Promise<void>;
  onHostSearched(host: Host): Promise<void>;
  onHostRemoved(name: string): void;
}

/** A host that is to be watched, whether or not it has answered. */
interface Connection {
  name: string;
  connect(): Promise<Host>;
  /** Null for this machine. */
  shell: Shell | null;
  host: Host | null;
  sockets: Map<string, { server: WatchedServer; stamp: number; triesLeft: number }>;
  problem: Problem | null;
  search: Promise<void> | null;
  searchedAt: number;
  hasBeenSearched: boolean;
}

const SEARCH_EVERY_MS = { local: 10_000, remote: 3000, wsl: 10_000 };

/** Finds the hosts and their tmux servers, as they come and go. */
export class HostDiscovery {
  servers: WatchedServer[] = [];
  private readonly connections = new Map<string, Connection>();
  private distributions: string[] = [];
  private distributionsAt = -Infinity;
  private socketsStamp = '';
  private isClosed = false;

  constructor(
    private readonly local: LocalHost,
    private readonly delegate: HostDiscoveryDelegate,
  ) {}

  /** The hosts that have answered, this machine first. */
  get hosts(): Host[] {
    return [...this.connections.values()].flatMap(({ host }) => host ?? []);
  }

  /** Every host has answered, so an agent that none of them has is gone. */
  get isComplete(): boolean {
    const named = this.delegate.settings().hosts.every((name) => this.connections.has(name));
    return named && [...this.connections.values()].every(({ problem }) => problem === null);
  }

  /** It has answered, but its panes are still being read for the first time. */
  isConnecting({ name, isLocal }: Host): boolean {
    return !isLocal && !this.connections.get(name)?.hasBeenSearched;
  }

  serverOf({ host, place }: Card): WatchedServer | undefined {
    return this.servers.find(
      ({ tmux }) => tmux.socket === place?.socket && tmux.host.name === host,
    );
  }

  async searchHere(): Promise<void> {
    if (this.local.platform.runsTmux) await this.searchIfDue(this.local.name);
  }

  /** Ends when every other host has been looked at, but a slow one holds up no other. */
  async searchElsewhere(): Promise<void> {
    const names = await this.remoteNames();
    const unwanted = [...this.connections.values()].filter(
      ({ name }) => name !== this.local.name && !names.includes(name),
    );
    await Promise.all([
      ...unwanted.map((connection) => this.disconnect(connection)),
      ...names.map((name) => this.searchIfDue(name)),
    ]);
  }

  async searchNow({ name }: Host): Promise<void> {
    const connection = this.connections.get(name);
    await connection?.search;
    if (!connection || this.connections.get(name) !== connection) return;
    connection.searchedAt = -Infinity;
    await this.searchIfDue(name);
  }

  /** `hasLostServer` if a server is known to run, although none answers. */
  problems(hasLostServer: boolean): Problem[] {
    const { local } = this;
    const connections = [...this.connections.values()];
    const isAlone = connections.every(({ name }) => name === local.name);
    // Someone whose agents are all elsewhere needs no tmux here.
    const found = connections.flatMap(({ name, sockets, problem }) => {
      const needsTmux = isAlone || name !== local.name || sockets.size > 0;
      return problem && (needsTmux || problem.code !== 'tmux-missing') ? problem : [];
    });
    const hasServer = hasLostServer || this.servers.some(({ isDead }) => !isDead);
    if (found.length > 0 || !isAlone || hasServer) return found;
    return [{ code: 'tmux-no-server', host: local.name, message: 'No tmux server is running.' }];
  }

  close(): void {
    this.isClosed = true;
    for (const { tmux } of this.servers) tmux.close();
    for (const { shell } of this.connections.values()) shell?.close();
    this.local.shell.close();
  }

  private async remoteNames(): Promise<string[]> {
    const { local, delegate } = this;
    if (!local.platform.hasWsl || !delegate.settings().wsl) this.distributions = [];
    else if (performance.now() - this.distributionsAt > SEARCH_EVERY_MS.wsl) {
      this.distributionsAt = performance.now();
      this.distributions = await runningDistributions(local.env).catch(() => this.distributions);
    }
    const names = [...delegate.settings().hosts, ...delegate.extraHosts(), ...this.distributions];
    return [...new Set(names)].filter((name) => name !== local.name);
  }

  private searchIfDue(name: string): Promise<void> {
    if (this.isClosed) return Promise.resolve();
    const connection = this.connections.get(name) ?? this.newConnection(name);
    if (connection.search) return connection.search;
    const isLocal = connection.shell === null;
    const everyMs = SEARCH_EVERY_MS[isLocal ? 'local' : 'remote'];
    const isDue = performance.now() - connection.searchedAt > everyMs;
    if ((isLocal && this.mayHaveNewServer(connection)) || isDue || connection.problem) {
      connection.search = this.search(connection).finally(() => {
        connection.search = null;
        connection.searchedAt = performance.now();
        connection.hasBeenSearched = connection.host !== null;
      });
    }
    return connection.search ?? Promise.resolve();
  }

  /** While the usual sockets are as they were, and one of them answers, a search can wait. */
  private mayHaveNewServer({ sockets }: Connection): boolean {
    const named = this.delegate.settings().sockets.length;
    const before = this.socketsStamp;
    this.socketsStamp = `${stampOf(socketFolder(this.local))} ${named}`;
    const known = [...sockets.values()];
    return (
      this.socketsStamp !== before ||
      named > 0 ||
      this.delegate.hasRecentLoss() ||
      known.every(({ server }) => server.listing === null) ||
      known.some(({ server, triesLeft }) => server.isDead && triesLeft > 0)
    );
  }

  private newConnection(name: string): Connection {
    const { local } = this;
    const transport = name === local.name ? null : transportTo(name, local);
    const shell = transport && remoteShell(transport, local.env);
    const connection: Connection = {
      name,
      shell,
      connect: async () => (transport && shell ? remoteHost(transport, shell, local.env) : local),
      host: null,
      sockets: new Map(),
      problem: transport && { code: 'host-down', host: name, message: `Connecting to ${name}…` },
      search: null,
      searchedAt: -Infinity,
      hasBeenSearched: false,
    };
    this.connections.set(name, connection);
    return connection;
  }

  private async search(connection: Connection): Promise<void> {
    const { delegate } = this;
    const { name, sockets: known } = connection;
    try {
      const host = (connection.host ??= await connection.connect());
      const tmuxPath = (): string => (host.isLocal ? delegate.settings().tmuxPath : '');
      let problem: Problem | null = null;
      const usual = await usualSockets(host).catch((error: unknown) => {
        if (error instanceof ShellEnded) throw error;
        problem = unreadableFolder(host, error);
        return [...known.keys()];
      });
      const named = host.isLocal ? delegate.settings().sockets : [];
      const sockets = await stampSockets(host, [
        ...usual,
        ...named,
        ...delegate.extraSockets(host),
      ]);
      if (this.isClosed || this.connections.get(name) !== connection) return;
      await Promise.all([
        ...[...sockets].map(([socket, stamp]) =>
          this.trySocket(connection, socket, stamp, () => new TmuxServer(host, socket, tmuxPath)),
        ),
        ...[...known.keys()]
          .filter((socket) => !sockets.has(socket))
          .map((socket) => this.removeSocket(connection, socket)),
      ]);
      await delegate.onHostSearched(host);
      const answers = [...known.values()].some(({ server }) => server.listing !== null);
      if (!answers) await locateTmux(host, tmuxPath());
      connection.problem = problem;
    } catch (error) {
      connection.problem = problemOf(error, name, connection.shell === null);
    }
  }

  /** A socket outlives its server. A dead one is not tried again until a new server renews it. */
  private async trySocket(
    { name, sockets }: Connection,
    socket: string,
    stamp: number,
    create: () => TmuxServer,
  ): Promise<void> {
    const known = sockets.get(socket);
    const server = known?.server ?? this.addServer(create());
    // Twice, as a server that is starting has a socket before it answers.
    const triesLeft = known?.stamp === stamp ? known.triesLeft : 2;
    // A server that still runs may answer once the person has put tmux right.
    const tries =
      !known || (server.isDead && (triesLeft > 0 || this.delegate.hasUnreachable(name)));
    sockets.set(socket, { server, stamp, triesLeft: triesLeft - Number(tries) });
    if (tries) await this.delegate.onServer(server);
    if (server.isDead) server.tmux.releaseShell();
  }

  private addServer(tmux: TmuxServer): WatchedServer {
    const server = new WatchedServer(tmux, this.delegate.newScanner(tmux));
    this.servers = [...this.servers, server];
    return server;
  }

  private async removeSocket({ sockets }: Connection, socket: string): Promise<void> {
    const server = sockets.get(socket)?.server;
    if (server === undefined) return;
    sockets.delete(socket);
    await this.delegate.onServerRemoved(server);
    this.servers = this.servers.filter((other) => other !== server);
    server.tmux.close();
  }

  private async disconnect(connection: Connection): Promise<void> {
    const { name, sockets, shell } = connection;
    this.connections.delete(name);
    await Promise.all([...sockets.keys()].map((socket) => this.removeSocket(connection, socket)));
    this.delegate.onHostRemoved(name);
    shell?.close();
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
