import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Board } from '../../main/model/board';
import type { Entry } from './layout';
import type { Hold } from './use-held-layout';
import { READING_MS } from './use-just-changed';

interface Shifts {
  /**
   * The entry has just appeared, moved or changed its request, so a click was aimed at something
   * else.
   */
  hasShifted: (key: string) => boolean;
  /** The selection has just moved by itself, so Enter may be meant for the previous entry. */
  hasSelectionShifted: () => boolean;
}

interface List {
  board: Board;
  hold: Hold;
  entries: Entry[];
  selectedKey: string | undefined;
  /** An entry has just gone after an answer, which can be later than the board's change. */
  hasCleared: boolean;
}

interface EntryPosition {
  /** Undefined for a row that is not drawn yet. */
  top: number | undefined;
  request: string | undefined;
}

const SELECTION = '';

/**
 * Tracks the changes to the list that the user did not ask for. Unlike a guarded button, an entry
 * accepts a click at once after scrolling, filtering or opening the popover.
 */
export function useShifts({ board, hold, entries, selectedKey, hasCleared }: List): Shifts {
  const last = useRef<
    Omit<List, 'entries' | 'hasCleared'> & { seen: Map<string, EntryPosition> }
  >();
  const shiftedAt = useRef(new Map<string, number>()).current;

  useLayoutEffect(() => {
    const before = last.current;
    const seen = new Map(
      entries.map(({ key, agent }) => [
        key,
        { top: document.getElementById(key)?.offsetTop, request: agent.question?.id },
      ]),
    );
    last.current = { board, hold, selectedKey, seen };
    if (!before) return;
    const isReleased = hold === null && before.hold !== null;
    if (board === before.board && !isReleased && !hasCleared) return;
    const now = performance.now();
    if (selectedKey !== before.selectedKey) shiftedAt.set(SELECTION, now);
    for (const [key, { top, request }] of seen) {
      const was = before.seen.get(key);
      if (!was || (was.top ?? top) !== top || was.request !== request) shiftedAt.set(key, now);
    }
  });

  const hasShifted = (key: string): boolean =>
    performance.now() - (shiftedAt.get(key) ?? -Infinity) < READING_MS;
  return { hasShifted, hasSelectionShifted: () => hasShifted(SELECTION) };
}
