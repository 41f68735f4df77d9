import { useLayoutEffect, useState } from 'preact/hooks';

/**
 * How long input is ignored after a change, so that it cannot land on a dialog that just appeared.
 */
export const READING_MS = 800;

/** True for a moment after the value has changed. */
export function useJustChanged(value: unknown, ms: number): boolean {
  const [settled, setSettled] = useState(value);
  useLayoutEffect(() => {
    if (settled === value) return;
    const timer = window.setTimeout(() => setSettled(value), ms);
    return () => window.clearTimeout(timer);
  }, [value]);
  return settled !== value;
}
