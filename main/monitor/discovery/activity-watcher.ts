import { WriteWatcher, type Watching } from '../../hosts/write-watcher';
import { shows, type Listing } from '../../tmux/listing';
import type { InPane } from '../state/agent-list';
import { isAtWork } from '../state/track';

const QUIET_AFTER_MS = 5000;

/**
 * Watches the terminals of one server for output, so that its panes need not be polled: those of
 * agents at rest, and while the server is quiet those of all other panes and of the clients.
 */
export class ActivityWatcher {
  /** Nothing has happened for a while, and whatever happens next will be noticed without a sweep. */
  isQuiet = false;
  private activeAt = -Infinity;
  private readonly written = new Set<string>();
  private readonly agentTerminals: WriteWatcher;
  private readonly otherTerminals: WriteWatcher;

  constructor(
    private readonly platform: Watching,
    private readonly onActivity: () => void,
  ) {
    this.otherTerminals = new WriteWatcher(platform, () => this.noteActivity());
    this.agentTerminals = new WriteWatcher(platform, (tty) => {
      if (this.written.has(tty)) return;
      this.written.add(tty);
      // The pane may be a pinned shell, and only a sweep finds what that starts.
      this.noteActivity();
    });
  }

  hasOutput({ agent }: InPane): boolean {
    return this.written.has(agent.pane.tty);
  }

  /** Has the pane read as if it had been written to. */
  assumeOutput({ agent }: InPane): void {
    this.written.add(agent.pane.tty);
  }

  clearOutput(): void {
    this.written.clear();
  }

  watch(rows: InPane[], listing: Listing | null): void {
    // An agent at work writes all the time, so its terminal is not worth watching.
    const resting = rows.filter(({ track }) => !isAtWork(track));
    this.agentTerminals.watchOnly(new Set(resting.map(({ agent }) => agent.pane.tty)));
    if (listing === null || !this.isStill(rows, listing)) return this.endQuiet();
    const agents = new Set(rows.map(({ agent }) => agent.pane.id));
    const panes = listing.panes.filter(({ id, exit, tty }) => !agents.has(id) && !exit && tty);
    const others = [...panes, ...listing.clients].map(({ tty }) => tty);
    this.otherTerminals.watchOnly(new Set(others));
    this.isQuiet = others.every((tty) => this.otherTerminals.watches(tty));
  }

  stop(): void {
    this.watch([], null);
  }

  private noteActivity(): void {
    this.activeAt = performance.now();
    this.endQuiet();
    this.onActivity();
  }

  private endQuiet(): void {
    this.isQuiet = false;
    this.otherTerminals.watchOnly(new Set());
  }

  private isStill(rows: InPane[], { panes, clients }: Listing): boolean {
    if (!this.platform.canWatchTerminals || performance.now() - this.activeAt < QUIET_AFTER_MS)
      return false;
    // A terminal can come to the front without a byte being written to it.
    const mayBeSeen = ({ track, agent }: InPane): boolean =>
      track.episode?.seen === false && clients.some((client) => shows(client, agent.pane));
    const isCovered = ({ track, agent }: InPane): boolean =>
      isAtWork(track) || this.agentTerminals.watches(agent.pane.tty);
    if (!rows.every((row) => isCovered(row) && !mayBeSeen(row))) return false;
    const atWork = rows.filter(({ track }) => isAtWork(track));
    const busyWindows = new Set(atWork.map(({ agent }) => agent.pane.windowId));
    const quietSince = (Date.now() - QUIET_AFTER_MS) / 1000;
    return panes.every(
      (pane) => pane.windowActivity < quietSince || busyWindows.has(pane.windowId),
    );
  }
}
