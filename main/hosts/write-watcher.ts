import type { Platform } from '../platform';

export type Watching = Pick<Platform, 'watchPath' | 'canWatchTerminals' | 'terminalsStamp'>;

/**
 * Tells when a program writes to one of a set of terminals or folders. It is only a hint, as some
 * writes go unnoticed. Where terminals cannot be watched everything is polled, so it watches nothing.
 */
export class WriteWatcher {
  /** Null for a path that could not be watched. */
  private readonly stops = new Map<string, (() => void) | null>();

  constructor(
    private readonly platform: Watching,
    private readonly onWrite: (path: string, changedFile: string | null) => void,
  ) {}

  watches(path: string): boolean {
    return Boolean(this.stops.get(path));
  }

  watchOnly(paths: ReadonlySet<string>): void {
    for (const [path, stop] of this.stops) {
      if (paths.has(path)) continue;
      stop?.();
      this.stops.delete(path);
    }
    if (!this.platform.canWatchTerminals) return;
    for (const path of paths) if (!this.stops.has(path)) this.stops.set(path, this.watch(path));
  }

  private watch(path: string): (() => void) | null {
    return this.platform.watchPath(path, {
      onChange: (name) => this.onWrite(path, name),
      onEnd: () => this.stops.delete(path),
    });
  }
}
