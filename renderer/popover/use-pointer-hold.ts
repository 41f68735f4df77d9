import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { pinHeights, unpinHeights } from './pinned-heights';
import { naturalHeight } from './use-natural-height';

interface PointerHold {
  /** The pointer is where a change to the list could move what is under it. */
  pointing: boolean;
  /** For the root of the list's page. */
  rootProps: {
    ref: RefObject<HTMLDivElement>;
    onPointerEnter: (event: PointerEvent) => void;
    onPointerMove: (event: PointerEvent) => void;
    onPointerLeave: () => void;
  };
  /** Lets everything take its natural height once, and then holds the heights again. */
  refit: () => void;
}

/**
 * With a taskbar at the bottom of the screen the window grows upward, which moves the header too.
 */
function growsUpward(): boolean {
  const { availTop = 0, availHeight } = screen as Screen & { availTop?: number };
  return screenY - availTop > availTop + availHeight - (screenY + outerHeight);
}

/** Holds the heights of the window and of each entry while the pointer is on the list's page. */
export function usePointerHold(hasAgents: boolean): PointerHold {
  const ref = useRef<HTMLDivElement>(null);
  const [pointing, setPointing] = useState(false);
  const banners = (): HTMLElement | null => ref.current?.querySelector('.banners') ?? null;

  function hold(): void {
    const root = ref.current;
    if (root === null) return;
    pinHeights(root);
    root.dataset.height ??= String(naturalHeight());
    // If a banner's room were freed, a list that is scrolled to its end would move.
    const strip = banners();
    if (strip) strip.style.minHeight = `${strip.getBoundingClientRect().height}px`;
  }

  function refit(): void {
    if (ref.current?.dataset.height === undefined) return;
    unpinHeights(ref.current);
    delete ref.current.dataset.height;
    banners()?.style.removeProperty('min-height');
  }

  function follow({ clientY }: PointerEvent): void {
    const head = ref.current?.querySelector('.head')?.getBoundingClientRect();
    setPointing(hasAgents && (clientY >= (head?.bottom ?? 0) || growsUpward()));
  }

  useLayoutEffect(pointing ? hold : refit);
  const onPointerLeave = (): void => setPointing(false);
  return {
    pointing,
    refit,
    rootProps: { ref, onPointerEnter: follow, onPointerMove: follow, onPointerLeave },
  };
}
