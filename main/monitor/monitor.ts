import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { KindSet } from '../agents/kind-set';
import type { LocalHost } from '../hosts/host';
import type { Board, Problem } from '../model/board';
import type { Settings } from '../model/settings';
import { MergeRequestPoller } from '../repos/merge-request-poller';
import type { MergeRequestCache } from '../repos/merge-request-cache';
import type { HeldMessages } from '../store/held-messages';
import type { Reports } from '../store/reports';
import { BoardKeeper } from './board/board-keeper';
import { needsOf, type Need } from './board/needs';
import { branchOf } from './board/row-context';
import { Discovery } from './discovery/discovery';
import { ServerPollers } from './discovery/server-pollers';
import type { Demand } from './discovery/sweep-interval';
import type { WatchedServer } from './discovery/watched-server';
import { AgentList, isInPane, type Running } from './state/agent-list';
import type { Desktop, Presence } from './state/in-view';
import { Pipeline } from './state/pipeline';
import { SeenTracker } from './state/seen-tracker';

export interface MonitorOptions {
  local: LocalHost;
  desktop: Desktop;
  reports: Reports;
  mergeRequests: MergeRequestCache;
  held: HeldMessages;
  settings: () => Settings;
  areSettingsKnown: () => boolean;
  /** SSH hosts to watch besides those in the settings. */
  extraHosts: () => string[];
  now: () => number;
  /** For a command that reads once and exits. It waits for slow sources, and debounces nothing. */
  isOneOff: boolean;
}

export interface PollingDelegate {
  demand(): Demand;
  afterPoll(server: WatchedServer, canWait: boolean): Promise<void>;
  /** A source has pushed something new between two polls. */
  onPush(canWait: boolean): void;
  onServerRemoved(server: WatchedServer): Promise<void>;
}

// A first board without this machine's agents would say that all is quiet.
const FIRST_BOARD_MS = { here: 8000, elsewhere: 2000 };

/** Joins discovery, the pipeline and the board. It only reads: it alerts nobody and writes nothing. */
export class Monitor {
  readonly agents = new AgentList();
  readonly discovery: Discovery;
  /** Called after each `updateBoard`, also one that changed nothing. */
  readonly listeners = new Set<() => void>();
  private readonly pipeline: Pipeline;
  private readonly seen: SeenTracker;
  private readonly boards: BoardKeeper;
  private readonly forge: MergeRequestPoller;
  private kindSet: KindSet;
  private polling: { pollers: ServerPollers; delegate: PollingDelegate } | null = null;

  constructor(private readonly options: MonitorOptions) {
    const { agents } = this;
    this.kindSet = new KindSet(options.settings().kinds);
    this.pipeline = new Pipeline(agents, {
      ...options,
      platform: options.local.platform,
      onPush: (row, isUrgent) => this.onPush(row, isUrgent),
    });
    this.discovery = new Discovery(agents, this.pipeline, {
      ...options,
      kinds: () => this.kinds(),
      onServer: (server) => this.polling?.pollers.start(server) ?? this.sweep(server),
      onServerRemoved: async (server) => {
        await this.polling?.pollers.remove(server);
        await this.polling?.delegate.onServerRemoved(server);
      },
    });
    this.seen = new SeenTracker(agents, options.desktop, options.now);
    this.boards = new BoardKeeper(agents, this.discovery, options);
    this.forge = new MergeRequestPoller(options.mergeRequests);
  }

  /** As of the last `updateBoard`. */
  get board(): Board {
    return this.boards.board;
  }

  get presence(): Presence {
    return this.seen.presence;
  }

  /** The kinds that the present settings give. */
  kinds(): KindSet {
    const [wanted, { settings }] = [this.options.settings().kinds, this.kindSet];
    if (wanted !== settings && !isDeepStrictEqual(wanted, settings))
      this.kindSet = new KindSet(wanted);
    return this.kindSet;
  }

  needs(): Need[] {
    return needsOf(this.board, this.agents, this.seen);
  }

  updateBoard(ownProblems: Omit<Problem, 'host'>[] = []): Board {
    const board = this.boards.update([...ownProblems, ...this.kinds().problems]);
    for (const listener of this.listeners) listener();
    return board;
  }

  /** Reads everything once. When this machine has been read, `waitForHosts` limits the rest. */
  async readAll(waitForHosts?: () => number): Promise<void> {
    const { discovery } = this;
    const { here, elsewhere } = discovery.findServers();
    // Panes first, since a headless agent may be the child of one in a pane.
    const all = Promise.all([here, elsewhere]).then(async () => {
      await discovery.findHeadless();
      discovery.closeOrDropMissing();
    });
    const after = (ms: number): Promise<unknown> =>
      ms === Infinity ? all : delay(ms, null, { ref: false });
    const enough = here.then(() => after(waitForHosts?.() ?? FIRST_BOARD_MS.elsewhere));
    await Promise.race([all, enough, after(waitForHosts ? Infinity : FIRST_BOARD_MS.here)]);
  }

  async sweep(
    server: WatchedServer,
    wanted: ReadonlySet<string> = new Set(),
    isRoutine = false,
  ): Promise<void> {
    const { agents, discovery, options } = this;
    await discovery.sweep(server, wanted, isRoutine);
    if (server.fault) return;
    agents.expireClosed(options.settings().keepClosedHours, options.now());
    await server.attempt(() =>
      this.seen.update(server, (id) => {
        const found = discovery.paneOf(id);
        return found?.tmux === server.tmux ? found.pane : undefined;
      }),
    );
  }

  /** From now on every server is polled, once `resume` has been called on the result. */
  startPolling(delegate: PollingDelegate): ServerPollers {
    const pollers = new ServerPollers(this.options.local.platform, {
      ...delegate,
      agentsOf: (server) => this.discovery.readableAgents(server),
      sweep: (server, wanted, isRoutine) => this.sweep(server, wanted, isRoutine),
      readPanes: (server, wanted) => this.discovery.readPanes(server, wanted),
    });
    this.polling = { pollers, delegate };
    return pollers;
  }

  /** To be called once a second while polling. It finds what no event announces. */
  tick(): void {
    const { discovery, agents, options } = this;
    discovery.closeOrDropMissing();
    discovery.findServers();
    void discovery.findHeadless().then(() => this.seen.updateOutside());
    this.pipeline.reportsSource.check();
    this.polling?.pollers.checkForSilentChanges();
    for (const row of agents.inPanes()) {
      const branch = branchOf(row, options.settings());
      if (branch) this.forge.poll(branch);
    }
  }

  close(): void {
    this.pipeline.stop();
    this.discovery.close();
  }

  private onPush(row: Running, isUrgent: boolean): void {
    if (isUrgent && isInPane(row)) this.polling?.pollers.readSoon(row);
    if (this.polling && !isInPane(row)) void this.seen.updateOutside();
    this.polling?.delegate.onPush(!isUrgent && !row.agent.host.isLocal && isInPane(row));
  }
}
