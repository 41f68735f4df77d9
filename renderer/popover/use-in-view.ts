import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

/** Whether no box around it, nor the window, cuts any of it off. Null until it is measured. */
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
