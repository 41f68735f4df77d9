import { existsSync, readdirSync, watch, type FSWatcher } from 'node:fs';
import { basename } from 'node:path';

// Elsewhere a watch holds a terminal open, which would change how its pane closes.
export const CAN_WATCH = process.platform === 'linux';

/** Differs once a terminal has been opened or closed on this machine. */
export function terminalsStamp(): string {
  return CAN_WATCH && existsSync('/dev/pts') ? readdirSync('/dev/pts').join() : '';
}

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
    if (!CAN_WATCH) return null;
    try {
      const forget = (): void => {
        watcher.close();
        this.watchers.delete(path);
      };
      const watcher = watch(path, { persistent: false }, (event, name) => {
        // It is gone, and the next pane may get a new terminal of the same name.
        if (event === 'rename' && name === basename(path)) forget();
        this.onWrite(path);
      });
      return watcher.on('error', forget);
    } catch {
      // The pane has closed, or the system is out of watches. The slow beat still reads it.
      return null;
    }
  }
}
