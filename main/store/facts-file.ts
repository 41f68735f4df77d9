import { readFileSync, statSync } from 'node:fs';
import * as z from 'zod';
import type { Problem } from '../model/board';
import { FACTS_VERSION, factsSchema, NO_FACTS, type Facts } from '../model/facts';
import { readIfValid, stampOf, writeJson } from './json-file';
import { keepCopy, moveAside } from './kept-copies';
import { salvage } from './salvage';

const MAX_BYTES = 64 * 2 ** 20;

const newerSchema = z.object({ version: z.number().gt(FACTS_VERSION) });

export class FactsFile {
  private stamp: string | null = null;
  /** What the file holds, or null if it is to be written again. */
  private known: string | null = JSON.stringify(NO_FACTS);
  /** Why the file must not simply be written over. */
  private obstacle: 'newer' | 'not-copied' | null = null;

  constructor(private readonly path: string) {}

  changed(): boolean {
    return stampOf(this.path) !== this.stamp;
  }

  /** Of a damaged file, it keeps a copy and gives what can still be read. */
  load(): Facts {
    this.stamp = stampOf(this.path);
    this.obstacle = null;
    const stored = this.stamp === null ? NO_FACTS : readIfValid(this.path, factsSchema, MAX_BYTES);
    this.known = stored && JSON.stringify(stored);
    return stored ?? this.recover();
  }

  /** What is wrong with the file as it stands. Damage that was copied is reported by its copy. */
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
    // What the person set comes first, where a file that is cut short still has it.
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
      facts = salvage(bytes.toString(), factsSchema, NO_FACTS);
      keepCopy(this.path, bytes);
    } catch {
      this.obstacle = 'not-copied';
    }
    return facts;
  }
}
