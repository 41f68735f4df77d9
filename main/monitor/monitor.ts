import { isDeepStrictEqual } from 'node:util';
import type { Host } from '../hosts/host';
import { LOCAL } from '../hosts/local';
import { EMPTY_BOARD, type Agent, type Board, type Problem } from '../model/board';
import type { Edit } from '../model/edit';
import type { Card } from '../model/card';
import type { Episode, Facts, PauseFact } from '../model/facts';
import type { MergeRequests } from '../repos/merge-requests';
import type { Pane } from '../tmux/listing';
import type { TmuxServer } from '../tmux/server';
import type { Desktop, Presence } from './state/in-view';
import { buildBoard, type Row } from './board/build-board';
import { paneOf, sharesPane, withExit } from './state/closed-agents';
import { RowContext } from './board/row-context';
import { ExitDetector } from './state/exit-detector';
import { entriesOf } from './board/entries';
import { WatchedServer } from './discovery/watched-server';
import { KindSet } from '../agents/kind-set';
import { SeenTracker } from './state/seen-tracker';
import { outdatedRules } from './board/outdated-rules';
import { ProcessScans } from './discovery/process-scans';
import type { AgentList, RosterFacts } from './state/agent-list';
import { PaneScanner } from './discovery/pane-scanner';
import { ProcessDiscovery } from './discovery/process-discovery';
import { Tracker, type TrackerOptions } from './state/pipeline';
import type { Unreachable } from './discovery/unreachable';
import type { Witnesses } from './witnesses';

/** An episode, with what deciding on an alert takes beyond the board. */
export interface Need {
  agent: Agent;
  episode: Episode;
  /** The screen shows it now, and has for more than a flicker. */
  steady: boolean;
  noticedAt: number;
  looking: boolean;
  usageLimit: boolean;
}

export interface MonitorOptions extends TrackerOptions {
  desk: Desktop;
  requests: MergeRequests;
  /** False while the person's own kinds may be missing from the settings. */
  settingsKnown?: () => boolean;
}

/** How long a screen may match no rule before that is a problem. */
const UNKNOWN_GRACE_MS = 5000;

/** Keeps a track of each agent of every feed and host. It has no timer, and writes nothing. */
export class Monitor {
  feeds: WatchedServer[] = [];
  readonly context: RowContext;
  readonly roster: AgentList;
  readonly witnesses: Witnesses;
  readonly strays: ProcessDiscovery;
  readonly departures: ExitDetector;
  private readonly tracker: Tracker;
  private kindSet: KindSet;
  private readonly scans = new ProcessScans();
  private readonly looks: SeenTracker;
  private pause: PauseFact | null = null;
  private last = { board: EMPTY_BOARD, text: JSON.stringify(EMPTY_BOARD) };

  constructor(private readonly options: MonitorOptions) {
    this.kindSet = new KindSet(options.settings().kinds);
    this.context = new RowContext(options.settings, options.requests, !options.once);
    this.tracker = new Tracker(options, () => this.kinds);
    this.roster = this.tracker.roster;
    this.witnesses = this.tracker.witnesses;
    this.strays = new ProcessDiscovery(
      this.tracker,
      this.scans,
      () => options.settings().findHeadless,
      (host) => this.feeds.filter(({ tmux }) => tmux.host === host),
    );
    this.departures = new ExitDetector(this.tracker, this.scans, (card) => this.feedOf(card));
    this.looks = new SeenTracker(this.roster, options.desk, options.now);
  }

  get presence(): Presence {
    return this.looks.presence;
  }

  get kinds(): KindSet {
    const { kinds } = this.options.settings();
    const { settings } = this.kindSet;
    if (kinds !== settings && !isDeepStrictEqual(kinds, settings))
      this.kindSet = new KindSet(kinds);
    return this.kindSet;
  }

  /** The servers that answer. */
  get servers(): TmuxServer[] {
    return this.feeds.filter((feed) => feed.listing).map((feed) => feed.tmux);
  }

  /** By id, the agents that still run on a server that cannot be reached. */
  get unreachable(): Map<string, Unreachable> {
    return new Map([...this.departures.unreachable, ...this.strays.unreachable]);
  }

  addFeed(tmux: TmuxServer): WatchedServer {
    const feed = new WatchedServer(tmux, this.newScanner(tmux));
    this.feeds.push(feed);
    return feed;
  }

  removeFeed(feed: WatchedServer): void {
    this.departures.setAside(feed);
    this.feeds = this.feeds.filter((other) => other !== feed);
  }

  /** For a host that the person no longer wants watched. */
  forgetHost(name: string): void {
    const { running, closed, remembered } = this.roster;
    for (const [id, { card }] of [...running, ...closed, ...remembered])
      if (card?.host === name) this.tracker.remove(id);
    this.strays.forget(name);
  }

  /** An agent that runs in a pane. */
  row(id: string): Row | undefined {
    return this.roster.inPanes.get(id);
  }

  /** The same, for an action: it refuses any other agent, in one line. */
  requireRow(id: string): Row {
    const row = this.row(id);
    if (row) return row;
    if (!this.roster.headless.has(id)) throw new Error('That agent is no longer running.');
    throw new Error('That agent is headless, so it has no pane to act on.');
  }

  /** The pane of an agent, or the one that a closed agent has left, if it is still there. */
  spotOf(id: string): { tmux: TmuxServer; pane: Pane } | undefined {
    const card = this.roster.closed.get(id)?.card;
    if (card === undefined) return this.row(id)?.sighting;
    const feed = this.feedOf(card);
    const pane = paneOf(card, feed?.listing ?? null);
    return feed && pane && !this.isDisplaced(card) ? { tmux: feed.tmux, pane } : undefined;
  }

  /** The agents in panes that can be read: those of one feed, or all. */
  liveRows(feed?: WatchedServer): Row[] {
    return (feed ? [feed] : this.feeds).flatMap((one) => (one.fault ? [] : this.rowsOf(one)));
  }

  /** Finds every agent, and reads those that may have changed along with the `wanted` panes. */
  async sweep(feed: WatchedServer, wanted: ReadonlySet<string> = new Set()): Promise<void> {
    if (feed.scanner.kinds !== this.kinds) feed.scanner = this.newScanner(feed.tmux);
    await this.guarded(feed, async () => {
      const knowsKinds = this.options.settingsKnown?.() ?? true;
      const sightings = await feed.scanner.sweep(wanted);
      await this.tracker.takePanes(feed, sightings);
      feed.fault = null;
      const unrecognised = knowsKinds ? [] : await this.rememberedAndRunning(feed);
      await this.departures.take(
        feed,
        new Set([...sightings.map(({ id }) => id), ...unrecognised]),
      );
      this.noteExits(feed);
      this.roster.expire(this.options.settings().keepClosedHours, this.options.now());
      await this.looks.note(feed, (id) => {
        const spot = this.spotOf(id);
        return spot?.tmux === feed.tmux ? spot.pane : undefined;
      });
    });
  }

  async glance(feed: WatchedServer, wanted: ReadonlySet<string>): Promise<void> {
    await this.guarded(feed, async () =>
      this.tracker.takePanes(feed, await feed.scanner.glance(wanted)),
    );
  }

  /** Finds and reads the agents of a host that have no pane. */
  sweepHeadless(host: Host): Promise<void> {
    return this.strays.sweep(host);
  }

  /**
   * Lets go of the past. A headless agent from an earlier run has closed if its host is among those
   * `heard` from. Any is dropped if every host has been, and its own is no longer watched.
   */
  tidy(heard: string[], complete: boolean): void {
    const { keepClosedHours } = this.options.settings();
    for (const [id, { card }] of this.roster.remembered) {
      if (!card || !heard.includes(card.host) || (!card.place && !this.strays.isOn())) {
        if (complete) this.tracker.remove(id);
        continue;
      }
      if (!card.place && this.strays.outcomes.get(card.host) === null) this.tracker.close(id);
    }
    this.roster.expire(keepClosedHours, this.options.now());
  }

  apply(edit: Edit): void {
    if (edit.type === 'pause') this.pause = { until: edit.until };
    else if (edit.type === 'unpause') this.pause = null;
    else this.roster.apply(edit);
  }

  restore(facts: RosterFacts & Pick<Facts, 'pause'>): void {
    this.roster.restore(facts);
    this.pause = facts.pause;
  }

  facts(): RosterFacts & Pick<Facts, 'pause'> {
    return { ...this.roster.facts(), pause: this.activePause() };
  }

  /** Episodes of an earlier run that may still be going on where nothing has answered yet. */
  unheardEpisodes(): string[] {
    return [...this.roster.remembered.values()].flatMap(({ facts }) => facts.episode?.id ?? []);
  }

  /** The same object for as long as nothing on it changes. */
  board(otherProblems: Problem[]): Board {
    const { now, once, settings } = this.options;
    const { unreachable } = this;
    const problems = [
      ...[...this.strays.outcomes.values()].flatMap((problem) => problem ?? []),
      ...[...unreachable.values()].flatMap(({ problem }) => problem ?? []),
      ...this.feeds.flatMap((feed) => (feed.isDead ? [] : (feed.fault ?? []))),
      ...otherProblems,
      ...this.kinds.problems.map(({ code, message }) => ({ code, host: LOCAL, message })),
      ...outdatedRules(
        this.liveRows(),
        now() - (once ? 0 : UNKNOWN_GRACE_MS),
        (id) => this.witnesses.of(id)?.dispute?.lasting ?? false,
      ),
    ];
    const board = buildBoard({
      entries: entriesOf(this.roster, {
        isLost: (card) => this.isLost(card),
        whyUnreachable: (id) => unreachable.get(id)?.reason,
        isDisplaced: (card) => this.isDisplaced(card),
        subagentsOf: (id) => this.witnesses.of(id)?.follower.finding.native?.subagents ?? 0,
        contextOf: (row) => this.context.of(row),
      }),
      groupBy: settings().groupBy,
      problems: withoutRepeats(problems),
      pause: this.activePause(),
      now: now(),
    });
    const text = JSON.stringify(board);
    if (text !== this.last.text) this.last = { board, text };
    return this.last.board;
  }

  needs(board: Board): Need[] {
    return board.agents.flatMap((agent) => {
      const track = this.roster.find(agent.id)?.track;
      const episode = this.roster.factsOf(agent.id)?.episode;
      if (!episode) return [];
      return {
        agent,
        episode,
        steady: agent.state !== 'unknown' && (!track || (!track.pending && track.confirmed)),
        noticedAt: track?.noticedAt ?? episode.since,
        looking: this.looks.isInView(agent.id),
        usageLimit: Boolean(track?.verdict.limit),
      };
    });
  }

  private async rememberedAndRunning(feed: WatchedServer): Promise<string[]> {
    const ids: string[] = [];
    for (const [id, { card }] of [...this.roster.remembered]) {
      if (!card?.process || this.feedOf(card) !== feed) continue;
      const { pid, started } = card.process;
      if ((await feed.tmux.host.processes.startOf(pid)) === started) ids.push(id);
    }
    return ids;
  }

  private newScanner(tmux: TmuxServer): PaneScanner {
    return new PaneScanner(
      tmux,
      this.kinds,
      this.options.now,
      (id) => this.tracker.lastShown(id),
      this.scans,
    );
  }

  private rowsOf({ tmux }: WatchedServer): Row[] {
    return [...this.roster.inPanes.values()].filter((row) => row.sighting.tmux === tmux);
  }

  private feedOf({ host, place }: Card): WatchedServer | undefined {
    return this.feeds.find(({ tmux }) => tmux.host.name === host && tmux.socket === place?.socket);
  }

  private isLost(card: Card): boolean {
    if (card.place === null) return Boolean(this.strays.outcomes.get(card.host));
    return Boolean(this.feedOf(card)?.fault);
  }

  private isDisplaced(card: Card): boolean {
    const listing = this.feedOf(card)?.listing;
    if (listing && listing.server !== card.place?.server) return true;
    return [...this.roster.inPanes.values()].some((row) => sharesPane(row.card, card));
  }

  private activePause(): PauseFact | null {
    return (this.pause?.until ?? Infinity) > this.options.now() ? this.pause : null;
  }

  private async guarded(feed: WatchedServer, read: () => Promise<void>): Promise<void> {
    await feed.guard(read);
    if (feed.isDead) await this.departures.take(feed, new Set());
  }

  private noteExits(feed: WatchedServer): void {
    for (const [id, closed] of this.roster.closed) {
      if (this.feedOf(closed.card) !== feed) continue;
      this.roster.closed.set(id, withExit(id, closed, paneOf(closed.card, feed.listing)));
    }
  }
}

/** A host that is down, or lacks tmux, is one problem however many servers it has. */
function withoutRepeats(problems: Problem[]): Problem[] {
  const keyOf = ({ code, host, message }: Problem): string =>
    `${host} ${code === 'host-down' || code === 'tmux-missing' ? code : message}`;
  return [...new Map(problems.map((problem) => [keyOf(problem), problem])).values()];
}
