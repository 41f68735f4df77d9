export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

const GAP = 6;

/** A window beside the icon at `anchor`, wholly inside the work area, on whichever edge the bar is. */
export function placeBeside(anchor: Box, wanted: Size, area: Box): Box {
  const width = Math.min(wanted.width, area.width - 2 * GAP);
  const height = Math.min(wanted.height, area.height - 2 * GAP);
  const inUpperHalf = anchor.y + anchor.height / 2 < area.y + area.height / 2;
  const y = inUpperHalf ? anchor.y + anchor.height + GAP : anchor.y - GAP - height;
  const x = anchor.x + (anchor.width - width) / 2;
  return {
    x: clamp(x, area.x + GAP, area.x + area.width - GAP - width),
    y: clamp(y, area.y + GAP, area.y + area.height - GAP - height),
    width,
    height,
  };
}

/** Where the icon is likeliest to be: at the right end of the panel, which the work area leaves out. */
export function likelyAnchor(display: Box, area: Box): Box {
  const above = area.y - display.y;
  const below = display.height - area.height - above;
  const y = below > above ? area.y + area.height : area.y;
  return { x: area.x + area.width, y, width: 0, height: 0 };
}

/** macOS 26 moves an icon that is switched off to the bottom edge of the display. */
export function isBelowMenuBar(icon: Box, display: Box): boolean {
  return icon.y > display.y + display.height / 2;
}

function clamp(value: number, least: number, most: number): number {
  return Math.round(Math.max(least, Math.min(most, value)));
}
