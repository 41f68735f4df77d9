import { useLayoutEffect, useRef } from 'preact/hooks';

/** What `resizePopover` accepts. */
const MIN_HEIGHT = 80;
const MAX_HEIGHT = 2000;
const ROOM_AROUND_MENU = 52;

function heightOf(selector: string): number {
  const parts = [...document.querySelectorAll(selector)];
  return parts.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0);
}

/**
 * Tells the main process how tall the page would like to be. It measures after each render,
 * since a ResizeObserver is silent in a hidden window.
 */
export function useNaturalHeight(): void {
  const reported = useRef(0);
  useLayoutEffect(() => {
    const page = heightOf('.top, .content, .foot');
    const wanted = Math.max(page, heightOf('.menu') + ROOM_AROUND_MENU, MIN_HEIGHT);
    const height = Math.min(Math.ceil(wanted), MAX_HEIGHT);
    if (height === reported.current) return;
    reported.current = height;
    void window.panelight.request('resizePopover', { height });
  });
}
