import { useLayoutEffect } from 'preact/hooks';

/** What `resizePopover` accepts. */
const MIN_HEIGHT = 80;
const MAX_HEIGHT = 2000;
const ROOM_AROUND_OVERLAY = 52;

function heightOf(selector: string): number {
  const parts = [...document.querySelectorAll(selector)];
  return parts.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0);
}

export function naturalHeight(): number {
  return heightOf('.top, .content, .banners, .foot');
}

/**
 * Tells the main process the page's natural height, or its `data-height` if that is set. It
 * measures after each change to the document, because a ResizeObserver does not fire in a hidden
 * window.
 */
export function useNaturalHeight(): void {
  useLayoutEffect(() => {
    let reported = 0;
    function measure(): void {
      const held = document.querySelector<HTMLElement>('.popover')?.dataset.height;
      const page = held === undefined ? naturalHeight() : Number(held);
      const overlay = heightOf('.menu, .confirm') + ROOM_AROUND_OVERLAY;
      const height = Math.min(Math.ceil(Math.max(page, overlay, MIN_HEIGHT)), MAX_HEIGHT);
      if (height === reported) return;
      reported = height;
      void window.panelight.request('resizePopover', { height });
    }
    const observer = new MutationObserver(measure);
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['data-height'],
    });
    measure();
    return () => observer.disconnect();
  }, []);
}
