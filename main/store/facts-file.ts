import { renameSync } from 'node:fs';
import * as z from 'zod';
import { FACTS_VERSION, factsSchema, NO_FACTS, type Facts } from '../model/facts';
import { readIfValid, stampOf, writeJson } from './json-file';

const newerSchema = z.object({ version: z.number().gt(FACTS_VERSION) });

export class FactsFile {
  private stamp: string | null = null;
  private known = JSON.stringify(NO_FACTS);
  private unreadable = false;

  constructor(private readonly path: string) {}

  changed(): boolean {
    return stampOf(this.path) !== this.stamp;
  }

  load(): Facts {
    this.stamp = stampOf(this.path);
    const stored = readIfValid(this.path, factsSchema);
    this.unreadable = stored === null && this.stamp !== null;
    this.known = JSON.stringify(stored ?? NO_FACTS);
    return stored ?? NO_FACTS;
  }

  /** Touches the disk only if the facts have changed. */
  save(facts: Facts): void {
    const text = JSON.stringify(facts);
    if (text === this.known) return;
    if (this.unreadable && stampOf(this.path) !== null) {
      if (readIfValid(this.path, newerSchema)) {
        throw new Error(`${this.path} was written by a newer Panelight than this one`);
      }
      renameSync(this.path, `${this.path}.broken`);
    }
    this.unreadable = false;
    writeJson(this.path, facts);
    this.known = text;
    this.stamp = stampOf(this.path);
  }
}
