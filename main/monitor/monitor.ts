import { isDeepStrictEqual } from 'node:util';
import { LOCAL } from '../hosts/local';
import { EMPTY_BOARD, type Agent, type Board, type Problem } from '../model/board';
import type { Edit } from '../model/edit';
import type { AgentFacts, Episode, Facts, PauseFact } from '../model/facts';
import type { Settings } from '../model/settings';
import { shows, type Pane } from '../tmux/listing';
import type { TmuxServer } from '../tmux/server';
import { frontClient, isLooking, type Desk, type Presence } from './attention';
import { buildBoard, type Row } from './board';
import { RowContext } from './context';
import { withEdit, withLook } from './episode';
import { Feed, problemOf } from './feed';
import { KindSet } from './kind-set';
import { outdatedRules } from './outdated';
import { Scanner, type Sighting } from './scanner';
import { adopt, advance, begin, close, factsOf, shownBy } from './track';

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

export interface MonitorOptions {
  desk: Desk;
  settings: () => Settings;
  now: () => number;
  /** How long a screen may match no rule before that is a problem. */
  unknownGraceMs: number;
}

const CLOSED_ROW_MS = 60_000;
const NOBODY_KNOWN: Presence = { idleMs: null, locked: false };

/** Keeps a track of each agent of every feed. It has no timer, and writes nothing. */
export class Monitor {
  presence = NOBODY_KNOWN;
  feeds: Feed[] = [];
  readonly context: RowContext;
  private kindSet: KindSet;
  private readonly rows = new Map<string, Row>();
  /** From an earlier run, of agents that have not been found again yet. */
  private remembered: Record<string, AgentFacts> = {};
  private pause: PauseFact | null = null;
  private lastBoard: Board = EMPTY_BOARD;

  constructor(private readonly options: MonitorOptions) {
    this.kindSet = new KindSet(options.settings().kinds);
    this.context = new RowContext(options.settings);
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

  addFeed(tmux: TmuxServer): Feed {
    const feed = new Feed(tmux, this.newScanner(tmux));
    this.feeds.push(feed);
    return feed;
  }

  removeFeed(feed: Feed): void {
    this.closeAllBut(feed, []);
    this.feeds = this.feeds.filter((other) => other !== feed);
  }

  /** For a host that the person no longer wants watched. */
  forgetHost(name: string): void {
    for (const [id, row] of this.rows)
      if (row.sighting.tmux.host.name === name) this.rows.delete(id);
  }

  row(id: string): Row | undefined {
    return this.rows.get(id);
  }

  /** The agents that run and can be read: those of one feed, or all. */
  liveRows(feed?: Feed): Row[] {
    const rows = feed ? this.rowsOf(feed) : [...this.rows.values()];
    return rows.filter((row) => row.goneAt === null && !this.isLost(row));
  }

  /** Finds every agent, and reads those that may have changed along with the `wanted` panes. */
  async sweep(feed: Feed, wanted: ReadonlySet<string> = new Set()): Promise<void> {
    if (feed.scanner.kinds !== this.kinds) feed.scanner = this.newScanner(feed.tmux);
    await this.guarded(feed, async () => {
      const sightings = await feed.scanner.sweep(wanted);
      feed.fault = null;
      this.take(sightings);
      this.closeAllBut(feed, sightings);
      await this.noteLooks(feed);
    });
  }

  async glance(feed: Feed, wanted: ReadonlySet<string>): Promise<void> {
    await this.guarded(feed, async () => this.take(await feed.scanner.glance(wanted)));
  }

  /** Lets go of the past. `complete` says that every host has been heard from. */
  tidy(complete: boolean): void {
    if (complete && this.feeds.every((feed) => feed.listing || feed.isDead)) this.remembered = {};
    for (const [id, { track, goneAt }] of this.rows) {
      const age = Math.abs(this.options.now() - (goneAt ?? 0));
      if (track.state === 'closed' && age > CLOSED_ROW_MS) this.rows.delete(id);
    }
  }

  apply(edit: Edit): void {
    if (edit.type === 'pause' || edit.type === 'unpause') {
      this.pause = edit.type === 'pause' ? { until: edit.until } : null;
      return;
    }
    const [row, facts] = [this.rows.get(edit.agent), this.remembered[edit.agent]];
    if (row) row.track = withEdit(row.track, edit);
    else if (facts) this.remembered[edit.agent] = withEdit(facts, edit);
  }

  restore({ agents, pause }: Pick<Facts, 'agents' | 'pause'>): void {
    this.remembered = { ...agents };
    this.pause = pause;
    for (const [id, row] of this.rows) {
      if (agents[id]) row.track = adopt(row.track, agents[id]);
      delete this.remembered[id];
    }
  }

  facts(): Pick<Facts, 'agents' | 'pause'> {
    const agents = { ...this.remembered };
    for (const [id, row] of this.rows) if (row.goneAt === null) agents[id] = factsOf(row.track);
    return { agents, pause: this.activePause() };
  }

  /** Episodes of an earlier run that may still be going on where nothing has answered yet. */
  unheardEpisodes(): string[] {
    return Object.values(this.remembered).flatMap(({ episode }) => episode?.id ?? []);
  }

  /** The same object for as long as nothing on it changes. */
  board(otherProblems: Problem[]): Board {
    const { now, unknownGraceMs } = this.options;
    const problems = [
      ...this.feeds.flatMap((feed) => (feed.isDead ? [] : (feed.fault ?? []))),
      ...otherProblems,
      ...this.kinds.problems.map(({ code, message }) => ({ code, host: LOCAL, message })),
      ...outdatedRules(this.liveRows(), now() - unknownGraceMs),
    ];
    const board = buildBoard({
      rows: [...this.rows.values()],
      isLost: (row) => this.isLost(row),
      contextOf: (row) => this.context.of(row),
      problems: withoutRepeats(problems),
      pause: this.activePause(),
      now: now(),
    });
    if (JSON.stringify(board) !== JSON.stringify(this.lastBoard)) this.lastBoard = board;
    return this.lastBoard;
  }

  needs(board: Board): Need[] {
    return board.agents.flatMap((agent) => {
      const { track, looking = false } = this.rows.get(agent.id) ?? {};
      if (!track?.episode) return [];
      return {
        agent,
        episode: track.episode,
        steady: agent.state !== 'unknown' && !track.pending && track.confirmed,
        noticedAt: track.noticedAt,
        looking,
        usageLimit: track.verdict.limit !== null,
      };
    });
  }

  private newScanner(tmux: TmuxServer): Scanner {
    return new Scanner(tmux, this.kinds, this.options.now, (id) => {
      const state = shownBy((this.rows.get(id)?.track ?? this.remembered[id])?.state ?? 'unknown');
      return state === 'closed' ? 'unknown' : state;
    });
  }

  private rowsOf({ tmux }: Feed): Row[] {
    return [...this.rows.values()].filter((row) => row.sighting.tmux === tmux);
  }

  private isLost({ sighting, goneAt }: Row): boolean {
    return goneAt === null && this.feeds.some(({ tmux, fault }) => fault && tmux === sighting.tmux);
  }

  private activePause(): PauseFact | null {
    return (this.pause?.until ?? Infinity) > this.options.now() ? this.pause : null;
  }

  private async guarded(feed: Feed, read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      feed.fault = problemOf(error, feed.tmux.host.name, feed.tmux.host.isLocal);
      if (feed.isDead) this.closeAllBut(feed, []);
    }
  }

  private take(sightings: Sighting[]): void {
    const now = this.options.now();
    const stuckMs = this.options.settings().stuckAfterMinutes * 60_000;
    for (const sighting of sightings) {
      const { id, reading } = sighting;
      const before = this.rows.get(id);
      const track = before
        ? advance(before.track, reading, now, stuckMs)
        : begin(id, reading, this.remembered[id], now);
      delete this.remembered[id];
      this.rows.set(id, { sighting, track, goneAt: null, looking: before?.looking ?? false });
    }
  }

  private closeAllBut(feed: Feed, present: Sighting[]): void {
    const now = this.options.now();
    const ids = new Set(present.map((sighting) => sighting.id));
    const taken = new Set(present.map((sighting) => sighting.pane.id));
    for (const row of this.rowsOf(feed)) {
      const { id, pane, kind } = row.sighting;
      if (ids.has(id)) continue;
      const failure = failureOf(feed.listing?.panes.find((other) => other.id === pane.id));
      if (row.goneAt === null || (failure === null && row.track.state === 'error')) {
        row.track = close(row.track, failure, now);
        row.goneAt = now;
      }
      if (taken.has(pane.id) || !this.kinds.find(kind.id)) this.rows.delete(id);
    }
  }

  private async noteLooks(feed: Feed): Promise<void> {
    const { desk, now } = this.options;
    const clients = feed.listing?.clients ?? [];
    const isWaiting = ({ track }: Row): boolean =>
      track.episode !== null && (!track.episode.seen || track.state === 'blocked');
    const isShown = (row: Row): boolean => clients.some((one) => shows(one, row.sighting.pane));
    // Asking the desktop costs a process, so it is asked only when the answer matters.
    const presence = [...this.rows.values()].some(isWaiting) ? await desk.presence() : NOBODY_KNOWN;
    const matters = this.rowsOf(feed).some((row) => isWaiting(row) && isShown(row));
    const front = matters ? await frontClient(clients, desk, feed.tmux.host) : 'none';
    this.presence = presence;
    for (const row of this.rowsOf(feed)) {
      const episode = { pane: row.sighting.pane, since: row.track.since };
      row.looking =
        isWaiting(row) && clients.some((one) => isLooking(episode, one, front, presence, now()));
      row.track = withLook(row.track, row.looking);
    }
  }
}

/** A host that is down, or lacks tmux, is one problem however many servers it has. */
function withoutRepeats(problems: Problem[]): Problem[] {
  const keyOf = ({ code, host, message }: Problem): string =>
    `${host} ${code === 'host-down' || code === 'tmux-missing' ? code : message}`;
  return [...new Map(problems.map((problem) => [keyOf(problem), problem])).values()];
}

/** Only a pane that tmux keeps after its program (`remain-on-exit`) tells how that ended. */
function failureOf(pane: Pane | undefined): string | null {
  if (pane?.exit?.signal) return `Killed by signal ${pane.exit.signal}`;
  return pane?.exit?.status ? `Exited with status ${pane.exit.status}` : null;
}
