// The one place that asks which operating system this is.
import { bsd } from './bsd';
import { linux } from './linux';
import { macos } from './macos';
import type { Platform } from './platform';
import { portable } from './portable';
import { windows } from './windows';

export type { Platform, PlatformName } from './platform';

export function platformFor(name: NodeJS.Platform): Platform {
  const known: Partial<Record<NodeJS.Platform, Platform>> = {
    linux: process.env.PANELIGHT_PLATFORM === 'portable' ? portable : linux,
    darwin: macos,
    win32: windows,
  };
  return known[name] ?? bsd;
}

export const currentPlatform = platformFor(process.platform);
