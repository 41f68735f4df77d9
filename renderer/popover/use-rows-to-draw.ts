import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Entry } from './layout';

/** More than the tallest popover shows. */
const FIRST_ROWS = 18;
const STEP = 40;
/** More rows are drawn when the last one is this near to the view. */
const AHEAD = '1200px';

/**
 * The rows to draw: a screenful for the first frame, and more as the list is scrolled. Drawing
 * hundreds would slow each opening and each update. `end` is for an element after the last row.
 */
export function useRowsToDraw(
  rows: Entry[],
  selectedKey: string | undefined,
): { drawn: Set<Entry>; end: RefObject<HTMLDivElement> } {
  const end = useRef<HTMLDivElement>(null);
  const count = useRef(FIRST_ROWS);
  const [, redraw] = useState({});
  // A key can select a row that is not drawn yet.
  count.current = Math.max(count.current, rows.findIndex(({ key }) => key === selectedKey) + 1);
  const isWhole = count.current >= rows.length;
  useEffect(() => {
    if (isWhole || end.current === null) return;
    const grow = (changes: IntersectionObserverEntry[]): void => {
      if (!changes.at(-1)?.isIntersecting) return;
      count.current += STEP;
      redraw({});
    };
    const root = end.current.closest('.scroller');
    const observer = new IntersectionObserver(grow, { root, rootMargin: AHEAD });
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [count.current, isWhole]);
  return { drawn: new Set(rows.slice(0, count.current)), end };
}
