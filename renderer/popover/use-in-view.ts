import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** Whether the element is fully visible, and not clipped by a parent. Null until it is measured. */
export function useWhollyInView(element: RefObject<Element>): boolean | null {
  const [inView, setInView] = useState<boolean | null>(null);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => setInView(changes.at(-1)?.intersectionRatio === 1),
      { threshold: 1 },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return inView;
}
