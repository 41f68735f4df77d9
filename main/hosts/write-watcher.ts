import { watch, type FSWatcher } from 'node:fs';

/** Tells when a program writes to its terminal. Only a hint: some writes go unnoticed. */
export class WriteWatcher {
  private readonly watchers = new Map<string, FSWatcher | null>();

  constructor(private readonly onWrite: (tty: string) => void) {}

  watchOnly(ttys: ReadonlySet<string>): void {
    for (const [tty, watcher] of this.watchers) {
      if (ttys.has(tty)) continue;
      watcher?.close();
      this.watchers.delete(tty);
    }
    for (const tty of ttys) if (!this.watchers.has(tty)) this.watchers.set(tty, this.open(tty));
  }

  private open(tty: string): FSWatcher | null {
    // Elsewhere a watch holds the terminal open, which would change how its pane closes.
    if (process.platform !== 'linux') return null;
    try {
      const watcher = watch(tty, { persistent: false }, () => this.onWrite(tty));
      return watcher.on('error', () => watcher.close());
    } catch {
      // The pane has closed, or the system is out of watches. The slow beat still reads it.
      return null;
    }
  }
}
