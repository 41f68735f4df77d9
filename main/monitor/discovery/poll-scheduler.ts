import type { Watching } from '../../hosts/write-watcher';
import { hasEnded } from '../../platform/is-running';
import type { InPane } from '../state/agent-list';
import { isAtWork, isSettling, stateKeyOf, type Track } from '../state/track';
import { ActivityWatcher } from './activity-watcher';
import { sweepIntervalMs, type Demand } from './sweep-interval';
import type { WatchedServer } from './watched-server';

const FAST_POLL_MS = 250;
// Shows a dialog within 200 ms. Not on battery, or where a round trip takes longer than it saves.
const AT_WORK_POLL_MS = 195;
// The second look at a dialog of which the agent's own status has told.
const SECOND_LOOK_MS = 45;

export interface PollDelegate {
  /** The agents of that server, if it answers. */
  agentsOf(server: WatchedServer): InPane[];
  /** Lists every pane, and reads those that may have changed along with the `wanted` ones. */
  sweep(server: WatchedServer, wanted: ReadonlySet<string>, isRoutine: boolean): Promise<void>;
  /** Reads only the `wanted` panes, with no listing. */
  readPanes(server: WatchedServer, wanted: ReadonlySet<string>): Promise<void>;
  demand(): Demand;
  /** Not called after most fast polls that change no state. `canWait` if the board need not follow at once. */
  afterPoll(server: WatchedServer, canWait: boolean): Promise<void>;
}

/**
 * Decides when one tmux server is read. A sweep lists all its panes, about once a second. In between,
 * a fast poll reads the panes that are at work or have just had output. One poll runs at a time.
 */
export class PollScheduler {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | null = null;
  private isActive = false;
  private polledAt = -Infinity;
  private sweptAt = -Infinity;
  private outputReadAt = -Infinity;
  private workReadAt = -Infinity;
  private readonly activity: ActivityWatcher;

  constructor(
    private readonly server: WatchedServer,
    private readonly delegate: PollDelegate,
    platform: Watching,
  ) {
    this.activity = new ActivityWatcher(platform, () => this.schedule());
  }

  /** It has been quiet for a while, and none of its agents changes with time alone. */
  get isAtRest(): boolean {
    return this.activity.restMs > 0 && !this.hasWork;
  }

  /** Resolves after the first sweep. */
  async start(): Promise<void> {
    await this.running;
    this.isActive = true;
    await this.sweepNow();
  }

  async stop(): Promise<void> {
    this.isActive = false;
    clearTimeout(this.timer);
    await this.running;
    this.activity.stop();
  }

  /** Resolves after a sweep that began after this call. Callers that come together share one. */
  async sweepNow(): Promise<void> {
    await this.running;
    if (!this.isActive) return;
    if (this.running === null) this.sweptAt = -Infinity;
    await this.poll(false);
  }

  /** Makes the next poll a sweep, and brings it forward. With a row, that pane is read at once. */
  sweepSoon(row?: InPane): void {
    if (row) this.activity.assumeOutput(row);
    // Other news waits for its turn, so that a burst of it is one sweep.
    if (row?.track.state === 'blocked') this.outputReadAt = -Infinity;
    this.sweptAt = -Infinity;
    this.schedule();
  }

  /** Under a wrapper an agent can end with no output, and a quiet server is seldom swept. */
  checkProcesses(): void {
    if (!this.activity.isQuiet) return;
    if (this.rows.some(({ agent }) => agent.process && hasEnded(agent.process.pid)))
      this.sweepSoon();
  }

  private get rows(): InPane[] {
    return this.delegate.agentsOf(this.server);
  }

  private get hasWork(): boolean {
    return this.rows.some(({ track }) => isAtWork(track));
  }

  /** As sweeps get rare, the agents at work are still read as often as when the quiet began. */
  private get dueAt(): { sweep: number; work: number } {
    const [demand, { hasWork }] = [this.delegate.demand(), this];
    const { isQuiet, isStill, restMs } = this.activity;
    const server = { hasWork, isQuiet, isStill };
    return {
      sweep: this.sweptAt + sweepIntervalMs(demand, { ...server, restMs }),
      work: hasWork ? this.workReadAt + sweepIntervalMs(demand, server) : Infinity,
    };
  }

  private poll(isRoutine: boolean): Promise<void> {
    clearTimeout(this.timer);
    this.running ??= this.read(isRoutine).finally(() => {
      this.running = null;
      this.schedule();
    });
    return this.running;
  }

  private async read(isRoutine: boolean): Promise<void> {
    const { delegate, server, activity } = this;
    this.polledAt = performance.now();
    // Reading a little early saves a call of its own just after a fast poll.
    const [soon, due] = [this.polledAt + FAST_POLL_MS / 2, this.dueAt];
    const [isSweepDue, isWorkDue] = [soon >= due.sweep, soon >= due.work];
    const rows = this.rows.filter(
      (row) => this.needsFastPoll(row) || (isWorkDue && isAtWork(row.track)),
    );
    const wanted = new Set(rows.map(({ agent }) => agent.pane.id));
    if (rows.some((row) => activity.hasOutput(row))) this.outputReadAt = this.polledAt;
    const written = activity.takeOutput();
    // While a state is changing, it must also be known who is looking at which pane.
    const isChanging = rows.some(({ track }) => isSettling(track));
    let [canWait, hasNews] = [false, true];
    if (isSweepDue || isChanging) {
      this.sweptAt = this.workReadAt = this.polledAt;
      const mayWait = isRoutine && !isChanging && !server.tmux.host.isLocal;
      const before = mayWait && this.stateKeyIn();
      await delegate.sweep(server, wanted, isRoutine);
      canWait = mayWait && this.stateKeyIn() === before;
    } else {
      if (isWorkDue) this.workReadAt = this.polledAt;
      const before = this.stateKeyIn(wanted);
      await delegate.readPanes(server, wanted);
      hasNews = isWorkDue || this.stateKeyIn(wanted) !== before;
    }
    if (written.size > 0)
      activity.noteRead(this.rows.filter(({ agent }) => written.has(agent.pane.tty)));
    if (!hasNews) return;
    if (server.tmux.host.isLocal) activity.watch(this.rows, server.listing);
    await delegate.afterPoll(server, canWait);
  }

  private stateKeyIn(panes?: ReadonlySet<string>): string {
    const rows = this.rows.filter(({ agent }) => panes?.has(agent.pane.id) ?? true);
    return [this.server.fault?.message, ...rows.map(({ track }) => stateKeyOf(track))].join();
  }

  private needsFastPoll(row: InPane): boolean {
    return isPolledAtWork(row) || isSettling(row.track) || this.activity.hasOutput(row);
  }

  private schedule(): void {
    if (!this.isActive || this.running || this.server.isDead) return;
    const { rows } = this;
    // New output does not wait for a routine poll, since a turn can be over before the next.
    const hasOutput = rows.some((row) => this.activity.hasOutput(row));
    const soonest = (hasOutput ? this.outputReadAt : this.polledAt) + FAST_POLL_MS;
    const isBusy = rows.some((row) => this.needsFastPoll(row));
    const usual = isBusy ? soonest : Math.max(soonest, Math.min(...Object.values(this.dueAt)));
    const next = Math.min(usual, this.polledAt + this.shorterWaitMs(rows));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.poll(true), Math.max(1, next - performance.now()));
  }

  private shorterWaitMs(rows: InPane[]): number {
    if (!this.server.tmux.host.isLocal) return Infinity;
    if (rows.some(awaitsSecondLook)) return SECOND_LOOK_MS;
    if (!rows.some(isPolledAtWork) || this.delegate.demand().onBattery) return Infinity;
    return rows.some(wasReadTooSoon) ? SECOND_LOOK_MS : AT_WORK_POLL_MS;
  }
}

/** A new need was read again one poll later, which is just too soon to confirm it. */
function wasReadTooSoon({ track }: InPane): boolean {
  return isNewNeed(track) && track.readAt - track.noticedAt > AT_WORK_POLL_MS / 2;
}

function isNewNeed({ confirmed, pending }: Track): boolean {
  return !confirmed && pending === null;
}

function isPolledAtWork({ track, records }: InPane): boolean {
  return isAtWork(track) && !records.isWatched;
}

function awaitsSecondLook({ track, records: { status } }: InPane): boolean {
  const isNewDialog = track.state === 'blocked' && isNewNeed(track);
  return isNewDialog && status?.sure === true && status.state === 'blocked';
}
