import { TerminalWatcher } from '../../hosts/terminal-watcher';
import type { Watching } from '../../hosts/write-watcher';
import { shows, type Listing } from '../../tmux/listing';
import type { InPane } from '../state/agent-list';
import { isAtWork, stateKeyOf } from '../state/track';

const QUIET_AFTER_MS = 5000;

/**
 * Watches the terminals of one server for output, so that its panes need not be polled: those of
 * agents at rest, and while the server is quiet those of all other panes and of the clients.
 */
export class ActivityWatcher {
  /** Nothing has happened for a while, and whatever happens next will be noticed without a sweep. */
  isQuiet = false;
  /** Nothing has happened for a while, but terminals cannot be watched here. */
  isStill = false;
  /** For how long it had been quiet at the last `watch`, with no agent waiting. */
  restMs = 0;
  private restingSince: number | null = null;
  private activeAt = -Infinity;
  private written = new Set<string>();
  /** By terminal, what its last output left on show, and whether the one before left the same. */
  private readonly shown = new Map<string, { content: string; isRedraw: boolean }>();
  private readonly agentTerminals: TerminalWatcher;
  private readonly otherTerminals: TerminalWatcher;

  constructor(
    private readonly platform: Watching,
    private readonly onActivity: () => void,
  ) {
    this.otherTerminals = new TerminalWatcher(platform, () => this.noteActivity());
    this.agentTerminals = new TerminalWatcher(platform, (tty) => {
      this.written.add(tty);
      if (this.shown.get(tty)?.isRedraw) return this.onActivity();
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

  /** The terminals with output. To be called just before their panes are read. */
  takeOutput(): ReadonlySet<string> {
    const { written } = this;
    this.written = new Set();
    this.agentTerminals.rearm();
    return written;
  }

  /** Output that changes nothing, such as a blinking mark, is still read, but is no activity. */
  noteRead(rows: InPane[]): void {
    for (const row of rows) {
      const { kind, pane, process } = row.agent;
      if (!this.agentTerminals.watches(pane.tty)) continue;
      const [before, content] = [this.shown.get(pane.tty), contentOf(row)];
      // With no process of its own to check, only a sweep finds that it has ended.
      const isRedraw = content === before?.content && process !== null && !kind.isShell;
      this.shown.set(pane.tty, { content, isRedraw });
      if (before?.isRedraw && !isRedraw) this.noteActivity();
    }
  }

  watch(rows: InPane[], listing: Listing | null): void {
    // An agent at work writes all the time, so its terminal is not worth watching.
    const resting = rows.filter(({ track }) => !isAtWork(track));
    const ttys = new Set(resting.map(({ agent }) => agent.pane.tty));
    this.agentTerminals.watchOnly(ttys);
    for (const tty of this.shown.keys()) if (!ttys.has(tty)) this.shown.delete(tty);
    if (listing === null || !this.hasSettled(rows, listing)) return this.endQuiet();
    this.isStill = !this.platform.canWatchTerminals;
    if (this.isStill) return;
    const agents = new Set(rows.map(({ agent }) => agent.pane.id));
    const panes = listing.panes.filter(({ id, exit, tty }) => !agents.has(id) && !exit && tty);
    const others = [...panes, ...listing.clients].map(({ tty }) => tty);
    this.otherTerminals.watchOnly(new Set(others));
    this.isQuiet = others.every((tty) => this.otherTerminals.watches(tty));
    const now = performance.now();
    this.restingSince = this.isQuiet && !rows.some(isWaiting) ? (this.restingSince ?? now) : null;
    this.restMs = now - (this.restingSince ?? now);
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
    [this.isQuiet, this.isStill, this.restingSince, this.restMs] = [false, false, null, 0];
    this.otherTerminals.watchOnly(new Set());
  }

  private hasSettled(rows: InPane[], { panes, clients }: Listing): boolean {
    if (performance.now() - this.activeAt < QUIET_AFTER_MS) return false;
    const { canWatchTerminals } = this.platform;
    // A terminal can come to the front without a byte being written to it.
    const mayBeSeen = ({ track, agent }: InPane): boolean =>
      track.episode?.seen === false && clients.some((client) => shows(client, agent.pane));
    const isCovered = ({ track, agent }: InPane): boolean =>
      isAtWork(track) || this.agentTerminals.watches(agent.pane.tty);
    if (canWatchTerminals && !rows.every((row) => isCovered(row) && !mayBeSeen(row))) return false;
    // An agent may blink a mark for as long as its dialog is open.
    const writing = rows.filter(
      ({ track, agent }) =>
        isAtWork(track) || track.state === 'blocked' || this.shown.get(agent.pane.tty)?.isRedraw,
    );
    const busyWindows = new Set(writing.map(({ agent }) => agent.pane.windowId));
    const quietSince = (Date.now() - QUIET_AFTER_MS) / 1000;
    return panes.every(
      (pane) => pane.windowActivity < quietSince || busyWindows.has(pane.windowId),
    );
  }
}

/** Around a dialog only its request counts, as marks blink there. */
function contentOf({ track, agent: { screen, reading } }: InPane): string {
  const isDialog = reading.verdict.state === 'blocked';
  return [stateKeyOf(track), screen.size, ...(isDialog ? [] : [screen.title, screen.text])].join();
}

/** It can be looked at, or be due for a reminder, with nothing written anywhere. */
function isWaiting({ track: { episode } }: InPane): boolean {
  return episode !== null && !(episode.seen && episode.state === 'done');
}
