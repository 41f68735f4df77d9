import { watch } from 'node:fs';
import { basename } from 'node:path';

export interface WatchListener {
  /** `name` is that of the changed file, where the system tells it. */
  onChange(name: string | null): void;
  /** The watch has ended by itself: the path is gone, or the system reported an error. */
  onEnd(): void;
}

/**
 * Watches a file, a folder or a terminal, without keeping this process alive. Returns a function
 * that stops it, or null if the path is missing or the system is out of watches. Some writes go
 * unreported, so a caller must still poll slowly.
 */
export type WatchPath = (path: string, listener: WatchListener) => (() => void) | null;

export const watchPath: WatchPath = (path, listener) => {
  try {
    const end = (): void => {
      watcher.close();
      listener.onEnd();
    };
    const watcher = watch(path, { persistent: false }, (event, name) => {
      // The path itself was removed. A new terminal may get its name, and needs a new watch.
      if (event === 'rename' && name === basename(path)) end();
      listener.onChange(name);
    });
    watcher.on('error', end);
    return () => watcher.close();
  } catch {
    return null;
  }
};
