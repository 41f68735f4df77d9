import type { Board } from '../../model/board';
import { endedPeriods, openPeriods } from '../../monitor/board/timeline';
import type { History, Period } from '../../store/history';
import type { Reports } from '../../store/reports';
import type { SettingsFile } from '../../store/settings-file';

interface Parts {
  history: History;
  reports: Pick<Reports, 'prune'>;
  settingsFile: Pick<SettingsFile, 'settings' | 'known'>;
  now: () => number;
}

/** The periods that are going on are saved at each change and this often. A crash loses no more. */
const CHECKPOINT_MS = 60_000;
const PRUNE_EVERY_MS = 3_600_000;
// It is called every second, so a longer gap is a sleep, a stopped process or a clock change.
const LONGEST_STEP_MS = 5000;

/** For the owner: records the work and the waiting that it sees, and drops what is old. */
export class TimelineRecorder {
  private last: Board | null = null;
  /** It has watched without a break from `startedAt` to `seenAt`. */
  private startedAt = 0;
  private seenAt = 0;
  private saved = { key: '', at: 0 };
  private prunedAt = -Infinity;

  constructor(private readonly parts: Parts) {}

  take(board: Board): void {
    const { history, reports, settingsFile } = this.parts;
    const now = this.parts.now();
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
      history.append(history.open(), now);
      [this.startedAt, this.saved] = [now, { key: '', at: 0 }];
    }
    [this.last, this.seenAt] = [board, now];
    if (before && before !== board)
      history.append(this.watched(endedPeriods(before, board, now)), now);
    const isDue = Math.abs(now - this.saved.at) >= CHECKPOINT_MS;
    if (before !== board || isDue) this.checkpoint(board, now, isDue);
  }

  /** To be called once a second, since a board that stays the same is seldom taken. */
  tick(): void {
    try {
      if (this.last) this.take(this.last);
    } catch {
      // The next board reports it.
    }
  }

  openPeriods(): Period[] {
    const now = this.parts.now();
    if (this.last === null) return this.parts.history.open();
    return this.watched(openPeriods(this.last, this.isInterrupted(now) ? this.seenAt : now));
  }

  /** Ends the periods that are going on. */
  stop(): void {
    const { history } = this.parts;
    const [before, now] = [this.last, this.parts.now()];
    const end = this.isInterrupted(now) ? this.seenAt : now;
    this.last = null;
    if (before === null) return;
    try {
      history.append(this.watched(openPeriods(before, end)), end);
      history.saveOpen([]);
    } catch {
      // A full disk was reported while the facts were being saved, and must not hinder quitting.
    }
  }

  /** Leaves the periods that are going on to the new owner, which finds them on disk. */
  handOver(): void {
    this.last = null;
  }

  private isInterrupted(now: number): boolean {
    return Math.abs(now - this.seenAt) > LONGEST_STEP_MS;
  }

  private watched(periods: Period[]): Period[] {
    return periods.map((period) => ({ ...period, from: Math.max(period.from, this.startedAt) }));
  }

  private checkpoint(board: Board, now: number, isDue: boolean): void {
    const periods = this.watched(openPeriods(board, now));
    const key = JSON.stringify(periods.map(({ id, name, state, from }) => [id, name, state, from]));
    if (key === this.saved.key && !isDue) return;
    if (key !== this.saved.key || periods.length > 0) this.parts.history.saveOpen(periods);
    this.saved = { key, at: now };
  }
}
