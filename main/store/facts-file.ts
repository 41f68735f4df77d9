import { readFileSync, statSync } from 'node:fs';
import * as z from 'zod';
import type { Problem } from '../model/board';
import { FACTS_VERSION, factsSchema, NO_FACTS, type Facts } from '../model/facts';
import { readIfValid, stampOf, writeJson } from './json-file';
import { keepCopy, moveAside } from './damaged-copies';
import { recoverJson } from './recover-json';

const MAX_BYTES = 64 * 2 ** 20;

const newerSchema = z.object({ version: z.number().gt(FACTS_VERSION) });

export class FactsFile {
  private stamp: string | null = null;
  /** The JSON that the file holds, or null if the file has to be rewritten. */
  private known: string | null = JSON.stringify(NO_FACTS);
  /** Why the file must not be overwritten: a newer Panelight wrote it, or it has no backup yet. */
  private obstacle: 'newer' | 'not-copied' | null = null;

  constructor(private readonly path: string) {}

  changed(): boolean {
    return stampOf(this.path) !== this.stamp;
  }

  /** If the file is damaged, keeps a backup copy and returns the parts that can still be read. */
  load(): Facts {
    this.stamp = stampOf(this.path);
    this.obstacle = null;
    const stored = this.stamp === null ? NO_FACTS : readIfValid(this.path, factsSchema, MAX_BYTES);
    this.known = stored && JSON.stringify(stored);
    return stored ?? this.recover();
  }

  /**
   * The file's current problem. Damage that has a backup copy is reported by `damageNotice`
   * instead.
   */
  get problem(): Omit<Problem, 'host'> | null {
    if (this.obstacle === null) return null;
    if (this.obstacle === 'newer') return { code: 'state-unsaved', message: this.newerMessage };
    const message = `Some labels, mutes and closed rows may be missing: ${this.path} is damaged or unreadable`;
    return { code: 'state-damaged', message };
  }

  /** Writes only if the file does not hold these facts. */
  save(facts: Facts): void {
    if (this.changed()) this.load();
    const text = JSON.stringify(facts);
    if (text === this.known) return;
    if (this.obstacle === 'newer') throw new Error(this.newerMessage);
    if (this.obstacle === 'not-copied') {
      moveAside(this.path);
      [this.obstacle, this.stamp] = [null, null];
    }
    // The user's own choices come first, so that they survive if the file is cut short.
    const { version, labels, pause, ...rest } = facts;
    writeJson(this.path, { version, labels, pause, ...rest });
    this.known = text;
    this.stamp = stampOf(this.path);
  }

  private get newerMessage(): string {
    return `${this.path} was written by a newer Panelight than this one`;
  }

  private recover(): Facts {
    if (readIfValid(this.path, newerSchema, MAX_BYTES)) {
      this.obstacle = 'newer';
      return NO_FACTS;
    }
    let facts = NO_FACTS;
    try {
      if (statSync(this.path).size > MAX_BYTES) throw new Error('It is too large to copy.');
      const bytes = readFileSync(this.path);
      facts = recoverJson(bytes.toString(), factsSchema, NO_FACTS);
      keepCopy(this.path, bytes);
    } catch {
      this.obstacle = 'not-copied';
    }
    return facts;
  }
}
