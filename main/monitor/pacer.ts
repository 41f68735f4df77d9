import { WriteWatcher } from '../hosts/write-watcher';
import type { Row } from './board';
import type { Feed } from './feed';
import type { Monitor } from './monitor';

const FAST_BEAT_MS = 250;

/**
 * Decides when the monitor reads what of one server: every pane is listed on a slow beat, and a pane at work
 * or just written to is read on a fast one. One beat runs at a time, and none queue up.
 */
export class Pacer {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | null = null;
  private active = false;
  private beatAt = -Infinity;
  private sweptAt = -Infinity;
  private readonly writtenTo = new Set<string>();
  private readonly writes = new WriteWatcher((tty) => {
    if (this.writtenTo.has(tty)) return;
    this.writtenTo.add(tty);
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

  private beat(): Promise<void> {
    clearTimeout(this.timer);
    this.running ??= this.read().finally(() => {
      this.running = null;
      this.schedule();
    });
    return this.running;
  }

  private async read(): Promise<void> {
    const rows = this.monitor.liveRows(this.feed);
    const wanted = new Set(
      rows.filter((row) => this.wants(row)).map((row) => row.sighting.pane.id),
    );
    this.writtenTo.clear();
    this.beatAt = performance.now();
    // Half a beat early is better than a sweep of its own just after a glance.
    const due = this.beatAt - this.sweptAt >= this.intervalMs() - FAST_BEAT_MS / 2;
    // While a state is changing, who looks at which pane must be fresh too.
    if (due || rows.some(isUnsettled)) {
      this.sweptAt = this.beatAt;
      await this.monitor.sweep(this.feed, wanted);
    } else {
      await this.monitor.glance(this.feed, wanted);
    }
    const resting = this.monitor.liveRows(this.feed).filter((row) => !isAtWork(row));
    const ttys = this.feed.tmux.host.isLocal ? resting.map((row) => row.sighting.pane.tty) : [];
    this.writes.watchOnly(new Set(ttys));
    await this.afterBeat();
  }

  private wants(row: Row): boolean {
    return isAtWork(row) || isUnsettled(row) || this.writtenTo.has(row.sighting.pane.tty);
  }

  private schedule(): void {
    if (!this.active || this.running || this.feed.isDead) return;
    const soonest = this.beatAt + FAST_BEAT_MS;
    const busy = this.monitor.liveRows(this.feed).some((row) => this.wants(row));
    const next = busy ? soonest : Math.max(soonest, this.sweptAt + this.intervalMs());
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.beat(), Math.max(1, next - performance.now()));
  }
}

function isAtWork({ track }: Row): boolean {
  return track.state === 'working' || track.state === 'retrying' || track.state === 'stuck';
}

function isUnsettled({ track }: Row): boolean {
  return track.pending !== null || !track.confirmed;
}
