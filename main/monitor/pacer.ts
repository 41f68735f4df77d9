import { dirname } from 'node:path';
import { WriteWatcher } from '../hosts/write-watcher';
import type { Row } from './board';
import type { Feed } from './feed';
import type { Monitor } from './monitor';

const FAST_BEAT_MS = 250;
const CALM_AFTER_MS = 5000;
const CALM_SLOWDOWN = 3;

/**
 * Decides when the monitor reads what of one server. Every pane is listed on a slow beat. A pane at
 * work, or one just written to, is read on a fast beat. One beat runs at a time, and none queue up.
 */
export class Pacer {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | null = null;
  private active = false;
  private beatAt = -Infinity;
  private sweptAt = -Infinity;
  private readonly writtenTo = new Set<string>();
  private readonly writes = new WriteWatcher((path) => {
    if (this.writtenTo.has(path)) return;
    this.writtenTo.add(path);
    this.schedule();
  });

  constructor(
    private readonly monitor: Monitor,
    private readonly feed: Feed,
    private readonly intervalMs: () => number,
    private readonly afterBeat: () => Promise<void>,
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
    this.writes.watchOnly(new Set());
  }

  /** Makes the next beat a sweep, and brings it forward. */
  hurry(): void {
    this.sweptAt = -Infinity;
    this.schedule();
  }

  private get rows(): Row[] {
    return this.monitor.liveRows(this.feed);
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
    const { monitor, feed, rows } = this;
    const wanted = new Set(rows.filter((row) => this.wants(row)).map(paneIdOf));
    this.writtenTo.clear();
    this.beatAt = performance.now();
    // Half a beat early is better than a sweep of its own just after a glance.
    const due = this.beatAt - this.sweptAt >= this.slowBeatMs() - FAST_BEAT_MS / 2;
    // While a state is changing, who looks at which pane must be fresh too.
    const sweeping = due || rows.some(isUnsettled);
    const news = (): string =>
      JSON.stringify([
        feed.fault,
        ...this.rows.filter((row) => wanted.has(paneIdOf(row))).map(newsOf),
      ]);
    const before = sweeping ? null : news();
    if (sweeping) this.sweptAt = this.beatAt;
    await (sweeping ? monitor.sweep(feed, wanted) : monitor.glance(feed, wanted));
    const herald = (row: Row): string | string[] => this.heraldOf(row) ?? [];
    this.writes.watchOnly(new Set(feed.tmux.host.isLocal ? this.rows.flatMap(herald) : []));
    if (sweeping || news() !== before) await this.afterBeat();
  }

  /** What is written to when the agent's state changes. A pane at work writes all the time. */
  private heraldOf(row: Row): string | null {
    if (!isAtWork(row)) return row.sighting.pane.tty;
    const file = this.monitor.witnesses.of(row.sighting.id)?.follower.finding.status?.file;
    return file === undefined ? null : dirname(file);
  }

  private isHeralded(row: Row): boolean {
    return this.writes.watches(this.heraldOf(row) ?? '');
  }

  private wants(row: Row): boolean {
    const polled = isAtWork(row) && !this.isHeralded(row);
    return polled || isUnsettled(row) || this.writtenTo.has(this.heraldOf(row) ?? '');
  }

  /** Longer while no pane has output, and each agent would wake the fast beat with its first. */
  private slowBeatMs(): number {
    const quietSince = (Date.now() - CALM_AFTER_MS) / 1000;
    const isResting = (row: Row): boolean =>
      !isAtWork(row) && this.isHeralded(row) && (row.track.episode?.seen ?? true);
    const calm =
      this.feed.listing?.panes.every((pane) => pane.windowActivity < quietSince) &&
      this.rows.every(isResting);
    return this.intervalMs() * (calm ? CALM_SLOWDOWN : 1);
  }

  private schedule(): void {
    if (!this.active || this.running || this.feed.isDead) return;
    const soonest = this.beatAt + FAST_BEAT_MS;
    const busy = this.rows.some((row) => this.wants(row));
    const next = busy ? soonest : Math.max(soonest, this.sweptAt + this.slowBeatMs());
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.beat(), Math.max(1, next - performance.now()));
  }
}

function paneIdOf({ sighting }: Row): string {
  return sighting.pane.id;
}

/** What cannot wait for the next sweep to reach the board. */
function newsOf({ track }: Row): unknown {
  return [track.state, track.episode?.id, track.verdict.question];
}

function isAtWork({ track }: Row): boolean {
  return track.state === 'working' || track.state === 'retrying' || track.state === 'stuck';
}

function isUnsettled({ track }: Row): boolean {
  return track.pending !== null || !track.confirmed;
}
