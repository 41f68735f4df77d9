import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Entry } from '../layout';

export interface Chosen {
  key: string;
  index: number;
}

export interface Selection {
  chosen: Chosen | null;
  /** The entry that the keys act on. */
  selected: Entry | undefined;
  /** The need that is open. It stays open while a row below the queue is selected. */
  open: Entry | undefined;
  /** The chosen entry went by itself, so a shortcut may be meant for it and not for `selected`. */
  hasSlipped: boolean;
  choose: (entry: Entry | null) => void;
}

interface List {
  needs: Entry[];
  /** The needs, and then the rows. */
  entries: Entry[];
  /** The keys of the needs that have just left because the person dealt with them. */
  cleared: string[];
}

/** When the chosen entry disappears, the entry that takes its place is selected. */
export function useSelection({ needs, entries, cleared }: List, initial: Chosen | null): Selection {
  const [chosen, setChosen] = useState(initial);
  const lastOpen = useRef<string>();
  const index = chosen?.index ?? 0;
  const wasNeed = chosen?.key.startsWith('need-') === true;
  const candidates = wasNeed && needs.length > 0 ? needs : entries;
  const selected =
    entries.find(({ key }) => key === chosen?.key) ??
    candidates[Math.min(index, candidates.length - 1)];
  const open =
    needs.find((need) => need === selected) ??
    needs.find(({ key }) => key === lastOpen.current) ??
    needs[0];
  lastOpen.current = open?.key;

  function choose(entry: Entry | null): void {
    if (entry === null) setChosen(null);
    else if (entry.key !== chosen?.key)
      setChosen({ key: entry.key, index: entries.indexOf(entry) });
  }

  // Pins the selection to the first need, so that it stays there when a new one goes above it.
  // After an answer, the next need counts as chosen.
  useLayoutEffect(() => {
    const isNext = chosen === null || cleared.includes(chosen.key);
    if (isNext && selected && selected === open) choose(selected);
  });
  const hasSlipped = chosen !== null && selected?.key !== chosen.key;
  return { chosen, selected, open, hasSlipped, choose };
}
