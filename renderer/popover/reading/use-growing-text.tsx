import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

/** Several screens of text, and little enough to draw within a frame or two. */
const FIRST_CHARACTERS = 6000;
const MAX_STEP = 100_000;

/**
 * The start of a long text, which grows each time the reader scrolls to `rest`. Draw `rest` right
 * after the text. It is null once the whole text is shown.
 */
export function useGrowingText(
  text: string,
  first = FIRST_CHARACTERS,
): { shown: string; rest: JSX.Element | null } {
  const [length, setLength] = useState(first);
  const marker = useRef<HTMLParagraphElement>(null);
  const isWhole = text.length <= length;
  useEffect(() => {
    if (marker.current === null) return;
    const observer = new IntersectionObserver((changes) => {
      if (changes.at(-1)?.isIntersecting) setLength(length + Math.min(length, MAX_STEP));
    });
    observer.observe(marker.current);
    return () => observer.disconnect();
  }, [length, isWhole]);
  if (isWhole) return { shown: text, rest: null };
  const rest = (
    <p ref={marker} class="note unfinished">
      Loading more…
    </p>
  );
  return { shown: text.slice(0, length), rest };
}
