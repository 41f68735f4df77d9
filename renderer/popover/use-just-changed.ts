import { useLayoutEffect, useState } from 'preact/hooks';

/** A click or a key that was meant for one dialog must not land on the one that replaces it. */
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
