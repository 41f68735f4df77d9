// Finds the tray icon on X11, where Electron gives no bounds for it. Electron's position of the
// pointer is no help either: it is the last one over a window of the app.
import { screen } from 'electron';
import { numberIn, toolRunner, type ToolResult } from '../terminals/run-tool';
import type { Box, Point } from './popover-placement';

const ICON_SIZE = 24;
const LARGEST_ICON = 96;
const TIME_LIMIT_MS = 1000;

async function xdotool(...args: string[]): Promise<string> {
  const run = (): Promise<ToolResult> =>
    toolRunner(process.env)(['xdotool', ...args], TIME_LIMIT_MS);
  const first = await run();
  // A search fails if any window closes while it runs.
  return (first.stderr.includes('BadWindow') ? await run() : first).stdout;
}

function pointIn(output: string): Point | null {
  const [x, y] = [numberIn(output, /^X=(-?\d+)/m), numberIn(output, /^Y=(-?\d+)/m)];
  return x === null || y === null ? null : { x, y };
}

/** xdotool counts real pixels, and Electron scaled ones. */
function iconAround(centre: Point): Box {
  const { x, y } = screen.screenToDipPoint(centre);
  return { x: x - ICON_SIZE / 2, y: y - ICON_SIZE / 2, width: ICON_SIZE, height: ICON_SIZE };
}

/** Just after a click on the icon. Null without xdotool. */
export async function iconUnderPointer(): Promise<Box | null> {
  const pointer = pointIn(await xdotool('getmouselocation', '--shell'));
  return pointer && iconAround(pointer);
}

/** In an XEmbed tray the icon is a small window of this process. Null in any other tray. */
export async function embeddedIcon(): Promise<Box | null> {
  const search = ['search', '--all', '--onlyvisible', '--pid', String(process.pid), '--class', ''];
  const windows = await xdotool(...search, 'getwindowgeometry', '--shell', '%@');
  for (const window of windows.split('WINDOW=')) {
    const [corner, size] = [pointIn(window), numberIn(window, /^HEIGHT=(\d+)/m)];
    if (corner === null || size === null || size > LARGEST_ICON) continue;
    return iconAround({ x: corner.x + (size >> 1), y: corner.y + (size >> 1) });
  }
  return null;
}
