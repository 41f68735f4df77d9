import { watch, type FSWatcher } from 'node:fs';

/** Tells when a program writes to a terminal, or in a folder. Only a hint: some writes go unnoticed. */
export class WriteWatcher {
  private readonly watchers = new Map<string, FSWatcher | null>();

  constructor(private readonly onWrite: (path: string) => void) {}

  watches(path: string): boolean {
    return Boolean(this.watchers.get(path));
  }

  watchOnly(paths: ReadonlySet<string>): void {
    for (const [path, watcher] of this.watchers) {
      if (paths.has(path)) continue;
      watcher?.close();
      this.watchers.delete(path);
    }
    for (const path of paths)
      if (!this.watchers.has(path)) this.watchers.set(path, this.open(path));
  }

  private open(path: string): FSWatcher | null {
    // Elsewhere a watch holds a terminal open, which would change how its pane closes.
    if (process.platform !== 'linux') return null;
    try {
      const watcher = watch(path, { persistent: false }, () => this.onWrite(path));
      return watcher.on('error', () => watcher.close());
    } catch {
      // The pane has closed, or the system is out of watches. The slow beat still reads it.
      return null;
    }
  }
}
