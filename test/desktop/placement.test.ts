import { expect, it } from 'vitest';
import { isBelowMenuBar, likelyAnchor, placeBeside } from '../../main/desktop/popover-placement';

const SIZE = { width: 420, height: 500 };
const icon = (x: number, y: number) => ({ x, y, width: 24, height: 24 });

it.each([
  ['below a top bar', icon(700, 0), { x: 0, y: 24, width: 1440, height: 876 }, [502, 30]],
  ['above a bottom bar', icon(1400, 876), { x: 0, y: 0, width: 1440, height: 870 }, [1014, 364]],
  ['beside a left bar', icon(8, 800), { x: 40, y: 0, width: 1400, height: 900 }, [46, 294]],
  [
    'on a display to the left',
    icon(-30, 0),
    { x: -1920, y: 24, width: 1920, height: 1000 },
    [-426, 30],
  ],
  [
    'on a display that has shrunk',
    icon(2500, 0),
    { x: 0, y: 24, width: 1280, height: 776 },
    [854, 30],
  ],
])('places the popover %s', (_, anchor, area, [x, y]) => {
  expect(placeBeside(anchor, SIZE, area)).toEqual({ x, y, ...SIZE });
});

it('looks for an unknown icon on the edge where the panel is', () => {
  const display = { x: 0, y: 0, width: 1280, height: 800 };
  expect(likelyAnchor(display, { ...display, height: 760 })).toMatchObject({ x: 1280, y: 760 });
  expect(likelyAnchor(display, { ...display, y: 30, height: 770 }).y).toBe(30);
});

it('makes it shorter on a small screen', () => {
  expect(placeBeside(icon(0, 0), SIZE, { x: 0, y: 24, width: 640, height: 456 }).height).toBe(444);
});

it.each([
  ['shown', icon(1281, 0), false],
  ['in a menu bar that has slid away', icon(1281, -33), false],
  ['switched off', icon(0, 1117), true],
])('knows whether macOS hides an icon that is %s', (_, bounds, hidden) => {
  expect(isBelowMenuBar(bounds, { x: 0, y: 0, width: 1728, height: 1117 })).toBe(hidden);
});
