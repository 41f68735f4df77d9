import { setTimeout as delay } from 'node:timers/promises';
import { shellQuote } from '../hosts/shell';
import { terminalsStamp } from '../hosts/write-watcher';
import type { Board } from '../model/board';
import type { Settings } from '../model/settings';
import type { WatchedServer } from '../monitor/discovery/watched-server';
import type { Monitor } from '../monitor/monitor';
import { PollScheduler } from '../monitor/discovery/poll-scheduler';
import type { Demand } from '../monitor/discovery/sweep-interval';
import { Publisher } from '../status-line/publisher';
import type { Driver } from '../monitor/discovery/host-discovery';

const GOODBYE_MS = 6000;
const REREAD_MS = 2000;

export interface WatchDelegate {
  settings(): Settings;
  /** Acts on what a beat has found. Gives the board to write to tmux, or null if not the owner. */
  react(): Board | null;
  isOwner(): boolean;
  /** Those watched for this run only, which a command bound to a key has to be told of. */
  hosts(): string[];
  demand(): Demand;
  onFault(error: unknown): void;
}

/** For each tmux server, the beat that reads it and the publisher that writes to it. */
export class ServerWatches implements Driver {
  private readonly watches = new Map<
    WatchedServer,
    { pacer: PollScheduler; publisher: Publisher }
  >();
  private running = true;
  private terminals = terminalsStamp();

  constructor(
    private readonly monitor: Monitor,
    /** The shell command that runs this copy's CLI. */
    private readonly panelight: string,
    private readonly delegate: WatchDelegate,
  ) {}

  async wake(feed: WatchedServer): Promise<void> {
    const watch = this.watches.get(feed) ?? this.create(feed);
    if (this.running) await watch.pacer.start();
  }

  async retire(feed: WatchedServer): Promise<void> {
    const watch = this.watches.get(feed);
    this.watches.delete(feed);
    await watch?.pacer.stop();
    if (this.delegate.isOwner() && !feed.isDead) await watch?.publisher.withdraw();
  }

  hurry(): void {
    for (const { pacer } of this.watches.values()) pacer.hurry();
  }

  /** A pane that opens or closes may write to nothing that is watched. */
  checkTerminals(): void {
    const before = this.terminals;
    this.terminals = terminalsStamp();
    if (this.terminals === before) return;
    for (const [feed, { pacer }] of this.watches) if (feed.tmux.host.isLocal) pacer.hurry();
  }

  /** Reads every server that may be alive, from now on. */
  async resume(): Promise<void> {
    this.running = true;
    const alive = this.monitor.feeds.filter((feed) => !feed.isDead);
    await Promise.all(alive.map((feed) => this.wake(feed)));
  }

  /** For a copy whose picture of tmux may be old. It does not wait long for a slow server. */
  async reread(): Promise<void> {
    const all = [...this.watches].map(async ([feed, { pacer, publisher }]) => {
      await pacer.stop();
      publisher.reset();
      if (this.running && this.watches.has(feed) && !feed.isDead) await pacer.start();
    });
    await Promise.race([Promise.all(all), delay(REREAD_MS, null, { ref: false })]);
  }

  async suspend(): Promise<void> {
    this.running = false;
    await Promise.all([...this.watches.values()].map(({ pacer }) => pacer.stop()));
  }

  async stop(): Promise<void> {
    this.running = false;
    const retired = Promise.all([...this.watches.keys()].map((feed) => this.retire(feed)));
    // What is left on a server that does not answer is removed by the next run.
    await Promise.race([retired, delay(GOODBYE_MS, null, { ref: false })]);
  }

  private create(feed: WatchedServer): { pacer: PollScheduler; publisher: Publisher } {
    const { delegate } = this;
    const hostFlags = (): string[] => delegate.hosts().map((host) => `--host ${shellQuote(host)}`);
    const focus = (): string => [this.panelight, 'focus', ...hostFlags()].join(' ');
    const publisher = new Publisher(feed.tmux, focus, () => delegate.isOwner());
    const afterBeat = async (): Promise<void> => {
      try {
        const board = this.running ? delegate.react() : null;
        const { listing } = feed;
        if (board && listing)
          await publisher.publish(board, listing, delegate.settings().statusLine);
      } catch (error) {
        delegate.onFault(error);
      }
    };
    const demand = (): Demand => delegate.demand();
    const watch = {
      publisher,
      pacer: new PollScheduler(this.monitor, feed, { demand, afterBeat }),
    };
    this.watches.set(feed, watch);
    return watch;
  }
}
