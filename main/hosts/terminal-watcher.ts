import { WriteWatcher, type Watching } from './write-watcher';

/**
 * Tells of the first write to each of a set of terminals, and of no other until `rearm`. So a stream
 * of output is one wake-up for each reading. Where terminals cannot be watched, it watches none.
 */
export class TerminalWatcher {
  private readonly armed: WriteWatcher;
  private readonly written = new Set<string>();
  private wanted: ReadonlySet<string> = new Set();

  constructor(
    private readonly platform: Watching,
    onWrite: (tty: string) => void,
  ) {
    this.armed = new WriteWatcher(platform, (tty) => {
      this.written.add(tty);
      this.armed.unwatch(tty);
      onWrite(tty);
    });
  }

  watches(tty: string): boolean {
    return this.written.has(tty) || this.armed.watches(tty);
  }

  watchOnly(ttys: ReadonlySet<string>): void {
    if (!this.platform.canWatchTerminals) return;
    this.wanted = ttys;
    for (const tty of this.written) if (!ttys.has(tty)) this.written.delete(tty);
    this.armed.watchOnly(new Set([...ttys].filter((tty) => !this.written.has(tty))));
  }

  /** To be called just before their screens are read, so that no write falls between the two. */
  rearm(): void {
    if (this.written.size === 0) return;
    this.written.clear();
    this.armed.watchOnly(this.wanted);
  }
}
