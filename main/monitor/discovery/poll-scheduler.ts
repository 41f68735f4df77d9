import type { Row } from '../board/build-board';
import type { WatchedServer } from './watched-server';
import { ActivityWatcher } from './activity-watcher';
import type { Monitor } from '../monitor';
import { slowBeatMs, type Demand } from './sweep-interval';
import { isAtWork } from '../state/track';

const FAST_BEAT_MS = 250;

export interface PacerDelegate {
  demand(): Demand;
  afterBeat(): Promise<void>;
}

/**
 * Decides when the monitor reads what of one server. Every pane is listed on a slow beat. A pane at
 * work, or one just written to, is read on a fast beat. One beat runs at a time, and none queue up.
 */
export class PollScheduler {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | null = null;
  private active = false;
  private beatAt = -Infinity;
  private sweptAt = -Infinity;
  private newsReadAt = -Infinity;
  private readonly heralds = new ActivityWatcher(
    ({ sighting }) => this.monitor.witnesses.of(sighting.id)?.follower.finding.status?.file,
    () => this.schedule(),
  );

  constructor(
    private readonly monitor: Monitor,
    private readonly feed: WatchedServer,
    private readonly delegate: PacerDelegate,
  ) {}

  /** Resolves after the first beat. */
  async start(): Promise<void> {
    await this.running;
    this.active = true;
    this.sweptAt = -Infinity;
    await this.beat();
  }

  async stop(): Promise<void> {
    this.active = false;
    clearTimeout(this.timer);
    await this.running;
    this.heralds.stop();
  }

  /** Makes the next beat a sweep, and brings it forward. */
  hurry(): void {
    this.sweptAt = -Infinity;
    this.schedule();
  }

  private get rows(): Row[] {
    return this.monitor.liveRows(this.feed);
  }

  private get sweepAt(): number {
    const hasWork = this.rows.some(({ track }) => isAtWork(track));
    const { isCalm } = this.heralds;
    return this.sweptAt + slowBeatMs(this.delegate.demand(), { isCalm, hasWork });
  }

  private beat(): Promise<void> {
    clearTimeout(this.timer);
    this.running ??= this.read().finally(() => {
      this.running = null;
      this.schedule();
    });
    return this.running;
  }

  private async read(): Promise<void> {
    const { monitor, feed } = this;
    const rows = this.rows.filter((row) => this.wants(row));
    const wanted = new Set(rows.map(({ sighting }) => sighting.pane.id));
    this.beatAt = performance.now();
    if (rows.some((row) => this.heralds.hasNewsOf(row))) this.newsReadAt = this.beatAt;
    this.heralds.forgetNews();
    // Half a beat early is better than a sweep of its own just after a glance.
    const due = this.beatAt >= this.sweepAt - FAST_BEAT_MS / 2;
    // While a state is changing, who looks at which pane must be fresh too.
    const sweeping = due || rows.some(isUnsettled);
    const news = (): string =>
      JSON.stringify([feed.fault, ...rows.map(({ sighting }) => newsOf(monitor.row(sighting.id)))]);
    const before = sweeping ? null : news();
    if (sweeping) this.sweptAt = this.beatAt;
    await (sweeping ? monitor.sweep(feed, wanted) : monitor.glance(feed, wanted));
    if (!sweeping && news() === before) return;
    if (feed.tmux.host.isLocal) this.heralds.follow(this.rows, feed.listing);
    await this.delegate.afterBeat();
  }

  private wants(row: Row): boolean {
    const isProvisional = this.monitor.witnesses.of(row.sighting.id)?.isProvisional;
    const polled = isAtWork(row.track) && (isProvisional || !this.heralds.covers(row));
    return polled || isUnsettled(row) || this.heralds.hasNewsOf(row);
  }

  private schedule(): void {
    if (!this.active || this.running || this.feed.isDead) return;
    // A routine beat does not hold back news, since a turn can be over before the next.
    const hasNews = this.rows.some((row) => this.heralds.hasNewsOf(row));
    const soonest = (hasNews ? this.newsReadAt : this.beatAt) + FAST_BEAT_MS;
    const busy = this.rows.some((row) => this.wants(row));
    const next = busy ? soonest : Math.max(soonest, this.sweepAt);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.beat(), Math.max(1, next - performance.now()));
  }
}

/** What cannot wait for the next sweep to reach the board. */
function newsOf(row: Row | undefined): unknown {
  return row && [row.track.state, row.track.episode?.id, row.track.verdict.question];
}

function isUnsettled({ track }: Row): boolean {
  return track.pending !== null || !track.confirmed;
}
