import type { Board } from '../model/board';
import type { Settings } from '../model/settings';
import type { WatchedServer } from '../monitor/discovery/watched-server';
import { Publisher } from './publisher';

/** One publisher for each tmux server. */
export class Publishers {
  private readonly byServer = new Map<WatchedServer, Publisher>();

  constructor(
    /** The shell command that a key binding runs to jump. */
    private readonly focusCommand: () => string,
    private readonly isOwner: () => boolean,
  ) {}

  async publish(
    server: WatchedServer,
    board: Board,
    wanted: Settings['statusLine'],
  ): Promise<void> {
    const publisher =
      this.byServer.get(server) ?? new Publisher(server.tmux, this.focusCommand, this.isOwner);
    this.byServer.set(server, publisher);
    if (server.listing) await publisher.publish(board, server.listing, wanted);
  }

  /** Call this on becoming the owner, because the previous owner may have written to tmux. */
  reset(): void {
    for (const publisher of this.byServer.values()) publisher.reset();
  }

  /** Removes all that Panelight wrote to this server. */
  async withdraw(server: WatchedServer): Promise<void> {
    const publisher = this.byServer.get(server);
    this.byServer.delete(server);
    if (this.isOwner() && !server.isDead) await publisher?.withdraw();
  }
}
