import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** Less than 1, since at a fractional scale a whole element can measure a fraction less. */
const WHOLE = 0.995;

/** Whether the element is fully visible, and not clipped by a parent. Null until it is measured. */
export function useWhollyInView(element: RefObject<Element>): boolean | null {
  const [inView, setInView] = useState<boolean | null>(null);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => setInView((changes.at(-1)?.intersectionRatio ?? 0) >= WHOLE),
      { threshold: WHOLE },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return inView;
}
