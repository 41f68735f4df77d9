// Shares one connection to each Codex daemon among the agents that run under it.
import { Daemon } from './daemon';

const RETRY_MS = 2000;

interface Shared {
  users: Set<DaemonLink>;
  opening: Promise<Daemon | null>;
  triedAt: number;
}

const byPath = new Map<string, Shared>();

export function socketIn(codexHome: string): string {
  return `${codexHome}/app-server-control/app-server-control.sock`;
}

/** One user's hold on a daemon. The connection closes when the last is released. */
export class DaemonLink {
  private daemon: Daemon | null = null;
  private isReleased = false;

  constructor(
    readonly path: string,
    private readonly onChange: () => void = () => undefined,
  ) {}

  /** Null if no daemon answers there. */
  async connect(): Promise<Daemon | null> {
    if (this.isReleased) return null;
    if (this.daemon?.isClosed === false) return this.daemon;
    const shared = byPath.get(this.path) ?? {
      users: new Set(),
      opening: Promise.resolve(null),
      triedAt: -Infinity,
    };
    byPath.set(this.path, shared);
    shared.users.add(this);
    const { opening } = shared;
    const isOpen = (await opening)?.isClosed === false;
    const isDue = performance.now() - shared.triedAt >= RETRY_MS;
    if (!isOpen && isDue && shared.opening === opening && !this.isReleased) {
      shared.triedAt = performance.now();
      shared.opening = Daemon.open(this.path).catch(() => null);
    }
    const daemon = await shared.opening;
    if (daemon === null || daemon.isClosed || this.isReleased) return null;
    return (this.daemon = daemon.on('change', this.onChange));
  }

  /** Resolves once the open requests of that thread are known. */
  async follow(thread: string | null): Promise<void> {
    if (!this.isReleased) await this.daemon?.follow(this, thread);
  }

  release(): void {
    this.isReleased = true;
    this.daemon?.off('change', this.onChange).leave(this);
    const shared = byPath.get(this.path);
    if (!shared?.users.delete(this) || shared.users.size > 0) return;
    byPath.delete(this.path);
    void shared.opening.then((daemon) => daemon?.close());
  }
}
