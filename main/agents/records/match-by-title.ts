// Matches a pane to a conversation by title and directory, where its process does not name one.
import type { AgentSnapshot, AgentStart } from './reader';

/** A pane's title cuts a long name short. */
export function isTitled(name: string | null, shown: string | null): boolean {
  if (name === null || shown === null) return false;
  const start = /^(.+?) ?(?:…|\.\.\.)$/.exec(shown)?.[1];
  return name === shown || (start !== undefined && name.startsWith(start));
}

/** Picks among the conversations that have a pane's title and directory, or picks none. */
export class TitleMatcher {
  private lastChosen: string | null;

  constructor({ known }: AgentStart) {
    this.lastChosen = known;
  }

  /** `named` is the conversation that the agent's command line asks for. */
  choose<One extends { id: string }>(
    candidates: One[],
    snapshot: AgentSnapshot,
    named?: string,
  ): One | null {
    // A match that was unique when it was made stays right when another gets the same title.
    const chosen =
      candidates.find(({ id }) => id === this.lastChosen) ??
      candidates.find(({ id }) => id === named) ??
      (candidates.length === 1 && !snapshot.hasTwin ? candidates[0] : undefined);
    this.lastChosen = chosen?.id ?? (snapshot.title === null ? null : this.lastChosen);
    return chosen ?? null;
  }
}
