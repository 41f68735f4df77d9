import { screen } from 'electron';
import { currentPlatform } from '../platform';
import { isBelowMenuBar } from './popover-placement';
import type { StatusIcon } from './tray';

/** How to get the icon back, if the system is seen to have hidden it. */
export async function adviceIfHidden(icon: StatusIcon): Promise<string | null> {
  const { howToShow } = currentPlatform.tray;
  const bounds = howToShow && (await icon.bounds(false));
  if (!howToShow || !bounds) return null;
  return isBelowMenuBar(bounds, screen.getDisplayNearestPoint(bounds).bounds) ? howToShow : null;
}
