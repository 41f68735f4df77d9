import { posix } from 'node:path';
import type { Files, FileStat } from './host';
import { isWithin, mountOf, type Mount } from './mounts';
import { ShellTimeout } from './shell';
import { HeldUp } from './shell-files';

/** Which reader to use for a path, and the path to give it once links are resolved. */
export interface Route {
  files: Files;
  path: string;
  /** The reader takes many reads at once, and tells which of them hung. */
  isBatched?: boolean;
}

interface HungFolder {
  retry: () => Promise<unknown>;
  retryAt: number;
  waitMs: number;
}

const FIRST_RETRY_MS = 10_000;
const LAST_RETRY_MS = 300_000;

/**
 * Once a read has timed out, every read on its mount fails at once, until that read succeeds in
 * the background. So a hung mount costs one wait, however many agents work on it.
 */
export class HungMountGuard implements Files {
  private readonly hung = new Map<string, HungFolder>();
  private readonly queues = new WeakMap<Files, Promise<unknown>>();
  private marking: Promise<unknown> | undefined;

  constructor(
    private readonly routeOf: (path: string) => Promise<Route>,
    private readonly mounts: () => Promise<Mount[]>,
  ) {}

  stat(path: string): Promise<FileStat | null> {
    return this.call(path, (to) => to.files.stat(to.path));
  }

  read(path: string, offset: number, length: number): Promise<Buffer | null> {
    return this.call(path, (to) => to.files.read(to.path, offset, length));
  }

  list(folder: string): Promise<string[]> {
    return this.call(folder, (to) => to.files.list(to.path));
  }

  private async call<Value>(path: string, read: (to: Route) => Promise<Value>): Promise<Value> {
    const route = await this.routeOf(path);
    if (route.isBatched) return this.attempt(route.path, () => read(route));
    // One at a time, so that reads queued behind a hung one are never started.
    const before = this.queues.get(route.files) ?? Promise.resolve();
    const result = before.then(() => this.attempt(route.path, () => read(route)));
    this.queues.set(
      route.files,
      result.catch(() => undefined),
    );
    return result;
  }

  private async attempt<Value>(path: string, read: () => Promise<Value>): Promise<Value> {
    await this.marking;
    for (const [folder, hang] of this.hung) {
      if (!isWithin(path, folder)) continue;
      if (performance.now() >= hang.retryAt) void this.retry(folder, hang);
      throw new Error(`${folder} does not answer`);
    }
    try {
      return await read();
    } catch (error) {
      if (error instanceof HeldUp) return this.attempt(path, read);
      if (!(error instanceof ShellTimeout)) throw error;
      const marked = this.markHung(path, read);
      this.marking = marked.catch(() => undefined);
      throw new Error(`${await marked} does not answer`, { cause: error });
    }
  }

  private async markHung(path: string, retry: () => Promise<unknown>): Promise<string> {
    const mount = mountOf(path, await this.mounts());
    const folder = mount?.canHang ? mount.path : posix.dirname(path);
    const waitMs = FIRST_RETRY_MS;
    // Marking the root as hung would fail every other path too.
    const key = folder === '/' ? path : folder;
    this.hung.set(key, { retry, waitMs, retryAt: performance.now() + waitMs });
    return key;
  }

  private async retry(folder: string, hang: HungFolder): Promise<void> {
    hang.waitMs = Math.min(hang.waitMs * 2, LAST_RETRY_MS);
    hang.retryAt = performance.now() + hang.waitMs;
    const failure = await hang.retry().catch((error: unknown) => error);
    if (!(failure instanceof ShellTimeout)) this.hung.delete(folder);
  }
}
