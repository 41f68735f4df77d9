import { useEffect, useState } from 'preact/hooks';
import type { Entry } from './layout';

/** More than the tallest popover shows. */
const FIRST_ROWS = 18;
const REST_WITHIN_MS = 200;

/**
 * The rows to draw. Rows below the fold wait until after the first frame, to make that frame
 * faster.
 */
export function useRowsToDraw(rows: Entry[], selectedKey: string | undefined): Set<Entry> {
  const [isWhole, setWhole] = useState(false);
  useEffect(() => {
    const handle = requestIdleCallback(() => setWhole(true), { timeout: REST_WITHIN_MS });
    return () => cancelIdleCallback(handle);
  }, []);
  // A key can select a row further down before the rest is drawn.
  const isNeeded = rows.slice(FIRST_ROWS).some(({ key }) => key === selectedKey);
  return new Set(isWhole || isNeeded ? rows : rows.slice(0, FIRST_ROWS));
}
