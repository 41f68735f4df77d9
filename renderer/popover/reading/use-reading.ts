import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Reading {
  /** For the element that scrolls. */
  box: RefObject<HTMLDivElement>;
  /** Some of the text is below what the box shows now. */
  hasMore: boolean;
  /** The end of this text has been inside the box. */
  hasReachedEnd: boolean;
}

/** Follows how far a text has been scrolled. It starts again when `text` changes. */
export function useReading(text: string): Reading {
  const box = useRef<HTMLDivElement>(null);
  const [hasMore, setHasMore] = useState(false);
  const [read, setRead] = useState<string | null>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (element === null) return;
    const measure = (): void => {
      const isAtEnd = element.scrollTop + element.clientHeight >= element.scrollHeight - 2;
      setHasMore(!isAtEnd);
      if (isAtEnd && element.querySelector('.unfinished') === null) setRead(text);
    };
    const observers = [new ResizeObserver(measure), new MutationObserver(measure)];
    for (const each of observers) each.observe(element, { subtree: true, childList: true });
    element.addEventListener('scroll', measure);
    element.scrollTo(0, 0);
    measure();
    return () => {
      for (const each of observers) each.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [text]);
  return { box, hasMore, hasReachedEnd: read === text };
}

/** Scrolls by a little less than a page, so that no line is skipped. */
export function turnPage(within: Element, direction: number): void {
  const box = within.querySelector('.reading');
  box?.scrollBy(0, direction * box.clientHeight * 0.7);
}
