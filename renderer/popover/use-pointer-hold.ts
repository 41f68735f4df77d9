import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { pinHeights, unpinHeights } from './pinned-heights';
import { naturalHeight } from './use-natural-height';

interface PointerHold {
  /** A change to the list could move what is under the pointer. */
  pointing: boolean;
  /** For the root of the list's page. */
  rootProps: {
    ref: RefObject<HTMLDivElement>;
    onPointerEnter: (event: PointerEvent) => void;
    onPointerMove: (event: PointerEvent) => void;
    onPointerLeave: () => void;
  };
  /** Lets everything take its own height once, and goes on holding. */
  refit: () => void;
}

/** Beside a bar at the bottom of the screen, a change of height moves the head too. */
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
    // Room that a banner gave back would scroll a list that is at its end.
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
