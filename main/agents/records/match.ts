// Ties a pane to a conversation by title and directory, where no process can.
import type { Clues, Origin } from './source';

/** A pane's title cuts a long name short. */
export function isTitled(name: string | null, shown: string | null): boolean {
  if (name === null || shown === null) return false;
  const start = /^(.+?) ?(?:…|\.\.\.)$/.exec(shown)?.[1];
  return name === shown || (start !== undefined && name.startsWith(start));
}

/** Picks among the conversations that have a pane's title and directory, or picks none. */
export class TitleMatch {
  private held: string | null;

  constructor({ known }: Origin) {
    this.held = known;
  }

  /** `named` is the conversation that the agent's command line asks for. */
  choose<One extends { id: string }>(fitting: One[], clues: Clues, named?: string): One | null {
    // A match that was unique when it was made stays right when a namesake turns up.
    const chosen =
      fitting.find(({ id }) => id === this.held) ??
      fitting.find(({ id }) => id === named) ??
      (fitting.length === 1 && !clues.hasTwin ? fitting[0] : undefined);
    this.held = chosen?.id ?? (clues.title === null ? null : this.held);
    return chosen ?? null;
  }
}
