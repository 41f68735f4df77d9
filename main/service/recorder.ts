import type { Board } from '../model/board';
import { endedSpells, openSpells } from '../monitor/timeline';
import type { Spell } from '../store/history';
import type { Station } from './station';

const PRUNE_EVERY_MS = 3_600_000;

/** For the owner: writes each spell of work or waiting as it ends, and drops what is old. */
export class Recorder {
  private last: Board | null = null;
  private startedAt = 0;
  private prunedAt = -Infinity;

  constructor(private readonly station: Station) {}

  take(board: Board): void {
    const { history, reports, settingsFile } = this.station;
    const [before, now] = [this.last, this.station.now()];
    if (settingsFile.known && Math.abs(now - this.prunedAt) > PRUNE_EVERY_MS) {
      this.prunedAt = now;
      history.prune(now);
      reports.prune();
    }
    if (!settingsFile.settings.history) return this.stop();
    this.last = board;
    if (before === null) this.startedAt = now;
    else if (before !== board) this.write(endedSpells(before, board, now), now);
  }

  /** Ends the spells that are going on. */
  stop(): void {
    const [before, now] = [this.last, this.station.now()];
    this.last = null;
    try {
      if (before) this.write(openSpells(before, now), now);
    } catch {
      // A full disk was reported while the facts were being saved, and must not hinder quitting.
    }
  }

  /** A dialog that is still there has waited all along; of work in the meantime nothing is known. */
  private write(spells: Spell[], now: number): void {
    const seen = spells.map((spell) =>
      spell.state === 'working' ? { ...spell, from: Math.max(spell.from, this.startedAt) } : spell,
    );
    this.station.history.append(seen, now);
  }
}
