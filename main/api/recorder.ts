import type { Board } from '../model/board';
import { endedSpells, openSpells } from '../monitor/board/timeline';
import { CHECKPOINT_MS, type Period } from '../store/history';
import type { Station } from './station';

const PRUNE_EVERY_MS = 3_600_000;
// It is called every second, so a longer gap is a sleep, a stopped process or a clock change.
const LONGEST_STEP_MS = 5000;

/** For the owner: records the work and the waiting that it sees, and drops what is old. */
export class Recorder {
  private last: Board | null = null;
  /** It has watched without a break from `startedAt` to `seenAt`. */
  private startedAt = 0;
  private seenAt = 0;
  private saved = { key: '', at: 0 };
  private prunedAt = -Infinity;

  constructor(private readonly station: Station) {}

  take(board: Board): void {
    const { history, reports, settingsFile } = this.station;
    const now = this.station.now();
    if (settingsFile.known && Math.abs(now - this.prunedAt) > PRUNE_EVERY_MS) {
      this.prunedAt = now;
      history.prune(now);
      reports.prune();
    }
    if (this.isInterrupted(now) || !settingsFile.settings.history) this.stop();
    if (!settingsFile.settings.history) return;
    const before = this.last;
    if (before === null) {
      // What an owner that was killed or replaced has left.
      history.append(history.open(now), now);
      [this.startedAt, this.saved] = [now, { key: '', at: 0 }];
    }
    [this.last, this.seenAt] = [board, now];
    if (before && before !== board)
      history.append(this.watched(endedSpells(before, board, now)), now);
    this.checkpoint(board, now);
  }

  /** To be called once a second, since a board that stays the same is seldom taken. */
  tick(): void {
    try {
      if (this.last) this.take(this.last);
    } catch {
      // The next board reports it.
    }
  }

  /** Ends the spells that are going on. */
  stop(): void {
    const { history } = this.station;
    const [before, now] = [this.last, this.station.now()];
    const end = this.isInterrupted(now) ? this.seenAt : now;
    this.last = null;
    if (before === null) return;
    try {
      history.append(this.watched(openSpells(before, end)), end);
      history.saveOpen([], end);
    } catch {
      // A full disk was reported while the facts were being saved, and must not hinder quitting.
    }
  }

  /** Leaves the spells that are going on to the new owner, which finds them on disk. */
  handOver(): void {
    this.last = null;
  }

  private isInterrupted(now: number): boolean {
    return Math.abs(now - this.seenAt) > LONGEST_STEP_MS;
  }

  private watched(spells: Period[]): Period[] {
    return spells.map((spell) => ({ ...spell, from: Math.max(spell.from, this.startedAt) }));
  }

  private checkpoint(board: Board, now: number): void {
    const spells = this.watched(openSpells(board, now));
    const key = JSON.stringify(spells.map(({ id, state, from }) => [id, state, from]));
    const isDue = spells.length > 0 && Math.abs(now - this.saved.at) >= CHECKPOINT_MS;
    if (key === this.saved.key && !isDue) return;
    this.station.history.saveOpen(spells, now);
    this.saved = { key, at: now };
  }
}
