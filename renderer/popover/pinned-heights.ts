// While the pointer is on a page, its parts keep their heights, so that nothing below them moves.

const PINNED = '.row';

function partsOf(root: Element): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(PINNED)];
}

/** Parts that are already pinned keep their pinned height. */
export function pinHeights(root: Element): void {
  const heights = partsOf(root)
    .filter(({ style }) => style.height === '')
    .map((part) => [part, part.getBoundingClientRect().height] as const);
  for (const [part, height] of heights) part.style.height = `${height}px`;
}

export function unpinHeights(root: Element): void {
  for (const part of partsOf(root)) part.style.height = '';
}
