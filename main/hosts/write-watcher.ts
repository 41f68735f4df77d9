import type { Platform } from '../platform';

export type Watching = Pick<Platform, 'watchPath' | 'canWatchTerminals' | 'openTerminals'>;

/** Tells when a program writes in one of a set of folders. It is only a hint, as some writes go unnoticed. */
export class WriteWatcher {
  /** Null for a path that could not be watched. */
  private readonly stops = new Map<string, (() => void) | null>();

  constructor(
    private readonly platform: Pick<Platform, 'watchPath'>,
    private readonly onWrite: (path: string, changedFile: string | null) => void,
  ) {}

  watches(path: string): boolean {
    return Boolean(this.stops.get(path));
  }

  watchOnly(paths: ReadonlySet<string>): void {
    for (const path of this.stops.keys()) if (!paths.has(path)) this.unwatch(path);
    for (const path of paths) if (!this.stops.has(path)) this.stops.set(path, this.watch(path));
  }

  unwatch(path: string): void {
    this.stops.get(path)?.();
    this.stops.delete(path);
  }

  private watch(path: string): (() => void) | null {
    return this.platform.watchPath(path, {
      onChange: (name) => this.onWrite(path, name),
      onEnd: () => this.stops.delete(path),
    });
  }
}
