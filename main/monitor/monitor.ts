import { isDeepStrictEqual } from 'node:util';
import { EMPTY_BOARD, type Agent, type Board, type Problem } from '../model/board';
import type { Edit } from '../model/edit';
import type { AgentFacts, Episode, Facts, PauseFact } from '../model/facts';
import type { Settings } from '../model/settings';
import { messageOf } from '../model/wording';
import { shows, type Listing, type Pane } from '../tmux/listing';
import { TmuxError, type TmuxServer } from '../tmux/server';
import { frontClient, isLooking, type Desk, type Presence } from './attention';
import { buildBoard, type Row } from './board';
import { withEdit, withLook } from './episode';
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

export type LocalProblem = Omit<Problem, 'host'>;

export interface MonitorOptions {
  tmux: TmuxServer;
  desk: Desk;
  settings: () => Settings;
  now: () => number;
  /** How long a screen may match no rule before that is a problem. */
  unknownGraceMs: number;
}

const CLOSED_ROW_MS = 60_000;
const NOBODY_KNOWN: Presence = { idleMs: null, locked: false };

/** Keeps a track of each agent of one tmux server. It has no timer, and writes nothing. */
export class Monitor {
  presence = NOBODY_KNOWN;
  kinds: KindSet;
  private scanner: Scanner;
  private readonly rows = new Map<string, Row>();
  private remembered: Record<string, AgentFacts> = {};
  private pause: PauseFact | null = null;
  private fault: LocalProblem | null = null;
  private lookedAt = new Set<string>();
  private lastBoard: Board = EMPTY_BOARD;

  constructor(private readonly options: MonitorOptions) {
    this.kinds = new KindSet(options.settings().kinds);
    this.scanner = this.newScanner();
  }

  /** The last listing, unless tmux has failed since. */
  get listing(): Listing | null {
    return this.fault ? null : this.scanner.listing;
  }

  /** False until a sweep has told which agents there are. */
  get informed(): boolean {
    return this.fault === null || this.fault.code === 'tmux-no-server';
  }

  row(id: string): Row | undefined {
    return this.rows.get(id);
  }

  liveRows(): Row[] {
    return this.fault ? [] : [...this.rows.values()].filter((row) => row.goneAt === null);
  }

  /** Finds every agent, and reads those that may have changed along with the `wanted` panes. */
  async sweep(wanted: ReadonlySet<string> = new Set()): Promise<void> {
    const { settings } = this.options;
    if (!isDeepStrictEqual(settings().kinds, this.kinds.settings)) {
      this.kinds = new KindSet(settings().kinds);
      this.scanner = this.newScanner();
    }
    await this.guarded(async () => {
      const sightings = await this.scanner.sweep(wanted);
      this.fault = null;
      this.take(sightings);
      this.closeAllBut(sightings, this.scanner.listing?.panes ?? []);
      await this.noteLooks();
    });
  }

  async glance(wanted: ReadonlySet<string>): Promise<void> {
    await this.guarded(async () => this.take(await this.scanner.glance(wanted)));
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
    for (const [id, row] of this.rows) if (agents[id]) row.track = adopt(row.track, agents[id]);
  }

  facts(): Pick<Facts, 'agents' | 'pause'> {
    const agents = { ...this.remembered };
    for (const [id, row] of this.rows) if (row.goneAt === null) agents[id] = factsOf(row.track);
    return { agents, pause: this.activePause() };
  }

  /** The same object for as long as nothing on it changes. */
  board(otherProblems: LocalProblem[]): Board {
    const { tmux, now, unknownGraceMs } = this.options;
    const problems = [
      ...(this.fault ? [this.fault] : []),
      ...otherProblems,
      ...this.kinds.problems,
      ...outdatedRules(this.liveRows(), now() - unknownGraceMs),
    ];
    const board = buildBoard({
      rows: [...this.rows.values()],
      host: tmux.host.name,
      socket: tmux.socket,
      reachable: this.fault === null,
      problems: problems.map(({ code, message }) => ({ code, host: tmux.host.name, message })),
      pause: this.activePause(),
      now: now(),
    });
    if (JSON.stringify(board) !== JSON.stringify(this.lastBoard)) this.lastBoard = board;
    return this.lastBoard;
  }

  needs(board: Board): Need[] {
    return board.agents.flatMap((agent) => {
      const track = this.rows.get(agent.id)?.track;
      if (!track?.episode) return [];
      return {
        agent,
        episode: track.episode,
        steady: agent.state !== 'unknown' && !track.pending && track.confirmed,
        noticedAt: track.noticedAt,
        looking: this.lookedAt.has(agent.id),
        usageLimit: track.verdict.limit !== null,
      };
    });
  }

  private newScanner(): Scanner {
    return new Scanner(this.options.tmux, this.kinds, this.options.now, (id) => {
      const state = shownBy((this.rows.get(id)?.track ?? this.remembered[id])?.state ?? 'unknown');
      return state === 'closed' ? 'unknown' : state;
    });
  }

  private activePause(): PauseFact | null {
    return (this.pause?.until ?? Infinity) > this.options.now() ? this.pause : null;
  }

  private async guarded(read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      this.fault =
        error instanceof TmuxError
          ? { code: error.code, message: error.message }
          : { code: 'monitor-failed', message: `Reading tmux failed: ${messageOf(error)}` };
      if (this.fault.code === 'tmux-no-server') this.closeAllBut([], []);
    }
  }

  private take(sightings: Sighting[]): void {
    const now = this.options.now();
    const stuckMs = this.options.settings().stuckAfterMinutes * 60_000;
    for (const sighting of sightings) {
      const { id, reading } = sighting;
      const before = this.rows.get(id)?.track;
      const track = before
        ? advance(before, reading, now, stuckMs)
        : begin(id, reading, this.remembered[id], now);
      this.rows.set(id, { sighting, track, goneAt: null });
    }
  }

  private closeAllBut(present: Sighting[], panes: Pane[]): void {
    const now = this.options.now();
    const ids = new Set(present.map((sighting) => sighting.id));
    const taken = new Set(present.map((sighting) => sighting.pane.id));
    this.remembered = {};
    for (const [id, row] of this.rows) {
      if (ids.has(id)) continue;
      const { pane, kind } = row.sighting;
      const failure = failureOf(panes.find((other) => other.id === pane.id));
      if (row.goneAt === null || (failure === null && row.track.state === 'error')) {
        row.track = close(row.track, failure, now);
        row.goneAt = now;
      }
      const expired = row.track.state === 'closed' && Math.abs(now - row.goneAt) > CLOSED_ROW_MS;
      if (expired || taken.has(pane.id) || !this.kinds.find(kind.id)) this.rows.delete(id);
    }
  }

  private async noteLooks(): Promise<void> {
    const { desk, tmux, now } = this.options;
    const clients = this.scanner.listing?.clients ?? [];
    const waiting = [...this.rows.values()].filter(
      ({ track }) => track.episode && (!track.episode.seen || track.state === 'blocked'),
    );
    const shown = waiting.filter((row) => clients.some((one) => shows(one, row.sighting.pane)));
    // Asking the desktop costs a process, so it is asked only when the answer matters.
    this.presence = waiting.length > 0 ? await desk.presence() : NOBODY_KNOWN;
    const front = shown.length > 0 ? await frontClient(clients, desk, tmux.host.processes) : 'none';
    const looked = shown.filter(({ sighting: { pane }, track: { since } }) =>
      clients.some((client) => isLooking({ pane, since }, client, front, this.presence, now())),
    );
    this.lookedAt = new Set(looked.map((row) => row.sighting.id));
    for (const row of waiting) row.track = withLook(row.track, this.lookedAt.has(row.sighting.id));
  }
}

/** Only a pane that tmux keeps after its program (`remain-on-exit`) tells how that ended. */
function failureOf(pane: Pane | undefined): string | null {
  if (pane?.exit?.signal) return `Killed by signal ${pane.exit.signal}`;
  return pane?.exit?.status ? `Exited with status ${pane.exit.status}` : null;
}
