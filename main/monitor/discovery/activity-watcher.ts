import { dirname } from 'node:path';
import { CAN_WATCH, WriteWatcher } from '../../hosts/write-watcher';
import { shows, type Listing } from '../../tmux/listing';
import type { Row } from '../board/build-board';
import { isAtWork } from '../state/track';

const CALM_AFTER_MS = 5000;

/**
 * Watches what is written to when something happens on one server: the terminal of a resting agent,
 * the status file of one at work, and while all is calm the terminals of other panes and of clients.
 */
export class ActivityWatcher {
  /** Whatever happens next will be noticed without a sweep. */
  isCalm = false;
  private stirredAt = -Infinity;
  private readonly heard = new Set<string>();
  private readonly ofAgents = new WriteWatcher((path) => {
    if (this.heard.has(path)) return;
    this.heard.add(path);
    // What a pinned shell starts is found only by a sweep.
    if (path.startsWith('/dev/')) this.stir();
    this.onNews();
  });
  private readonly ofOthers = new WriteWatcher(() => {
    this.stir();
    this.onNews();
  });

  constructor(
    private readonly statusFileOf: (row: Row) => string | undefined,
    private readonly onNews: () => void,
  ) {}

  covers(row: Row): boolean {
    return this.ofAgents.watches(this.pathOf(row));
  }

  hasNewsOf(row: Row): boolean {
    return this.heard.size > 0 && this.heard.has(this.pathOf(row));
  }

  forgetNews(): void {
    this.heard.clear();
  }

  follow(rows: Row[], listing: Listing | null): void {
    this.ofAgents.watchOnly(new Set(rows.map((row) => this.pathOf(row)).filter(Boolean)));
    if (listing === null || !this.isStill(rows, listing)) return this.endCalm();
    const agents = new Set(rows.map(({ sighting }) => sighting.pane.id));
    const panes = listing.panes.filter(({ id, exit, tty }) => !agents.has(id) && !exit && tty);
    const others = [...panes, ...listing.clients].map(({ tty }) => tty);
    this.ofOthers.watchOnly(new Set(others));
    this.isCalm = others.every((tty) => this.ofOthers.watches(tty));
  }

  stop(): void {
    this.follow([], null);
  }

  private stir(): void {
    this.stirredAt = performance.now();
    this.endCalm();
  }

  private endCalm(): void {
    this.isCalm = false;
    this.ofOthers.watchOnly(new Set());
  }

  /** Empty if there is nothing to watch, since a pane at work writes all the time. */
  private pathOf(row: Row): string {
    if (!isAtWork(row.track)) return row.sighting.pane.tty;
    const file = this.statusFileOf(row);
    return file === undefined ? '' : dirname(file);
  }

  private isStill(rows: Row[], { panes, clients }: Listing): boolean {
    // A terminal can come to the front without a byte being written to it.
    const mayBeSeen = ({ track, sighting }: Row): boolean =>
      track.episode?.seen === false && clients.some((client) => shows(client, sighting.pane));
    if (performance.now() - this.stirredAt < CALM_AFTER_MS) return false;
    const isFollowed = (row: Row): boolean => isAtWork(row.track) || this.covers(row);
    if (!CAN_WATCH || !rows.every((row) => isFollowed(row) && !mayBeSeen(row))) return false;
    const atWork = rows.filter(({ track }) => isAtWork(track));
    const expected = new Set(atWork.map(({ sighting }) => sighting.pane.windowId));
    const quietSince = (Date.now() - CALM_AFTER_MS) / 1000;
    return panes.every((pane) => pane.windowActivity < quietSince || expected.has(pane.windowId));
  }
}
