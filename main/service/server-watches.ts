import { resolve } from 'node:path';
import { shellQuote } from '../hosts/shell';
import type { Board } from '../model/board';
import type { Settings } from '../model/settings';
import type { Feed } from '../monitor/feed';
import type { Monitor } from '../monitor/monitor';
import { Pacer } from '../monitor/pacer';
import { Publisher } from '../status-line/publisher';
import type { Driver } from './fleet';
import { resource } from './resources';

export interface WatchDelegate {
  settings(): Settings;
  /** Acts on what a beat has found. Gives the board to write to tmux, or null if not the owner. */
  react(): Board | null;
  isOwner(): boolean;
  onFault(error: unknown): void;
}

/** For each tmux server, the beat that reads it and the publisher that writes to it. */
export class ServerWatches implements Driver {
  private readonly watches = new Map<Feed, { pacer: Pacer; publisher: Publisher }>();
  private running = true;

  constructor(
    private readonly monitor: Monitor,
    private readonly env: NodeJS.ProcessEnv,
    private readonly delegate: WatchDelegate,
  ) {}

  async wake(feed: Feed): Promise<void> {
    const watch = this.watches.get(feed) ?? this.create(feed);
    if (this.running) await watch.pacer.start();
  }

  async retire(feed: Feed): Promise<void> {
    const watch = this.watches.get(feed);
    this.watches.delete(feed);
    await watch?.pacer.stop();
    if (this.delegate.isOwner() && feed.listing) await watch?.publisher.withdraw();
  }

  hurry(): void {
    for (const { pacer } of this.watches.values()) pacer.hurry();
  }

  /** Reads every server that may be alive, from now on. */
  async resume(): Promise<void> {
    this.running = true;
    const alive = this.monitor.feeds.filter((feed) => !feed.isDead);
    await Promise.all(alive.map((feed) => this.wake(feed)));
  }

  async suspend(): Promise<void> {
    this.running = false;
    await Promise.all([...this.watches.values()].map(({ pacer }) => pacer.stop()));
  }

  async stop(): Promise<void> {
    this.running = false;
    // A call to a server that does not answer is not waited for.
    const answering = [...this.watches.keys()].filter((feed) => feed.listing);
    for (const { pacer } of this.watches.values()) void pacer.stop();
    await Promise.all(answering.map((feed) => this.retire(feed)));
  }

  private create(feed: Feed): { pacer: Pacer; publisher: Publisher } {
    const { delegate } = this;
    const publisher = new Publisher(feed.tmux, ownCommand(this.env));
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
    const intervalMs = (): number => delegate.settings().pollIntervalMs;
    const watch = { publisher, pacer: new Pacer(this.monitor, feed, intervalMs, afterBeat) };
    this.watches.set(feed, watch);
    return watch;
  }
}

/** A shell command that runs this copy's CLI, on Node or on the app's own runtime. */
function ownCommand(env: NodeJS.ProcessEnv): string {
  const places = ['PANELIGHT_HOME', 'TMUX_TMPDIR'].flatMap((name) => {
    const value = env[name];
    return value ? [`${name}=${resolve(value)}`] : [];
  });
  const argv = ['env', 'ELECTRON_RUN_AS_NODE=1', ...places, process.execPath, resource('cli.js')];
  return argv.map(shellQuote).join(' ');
}
