import { linuxTerminals } from './linux';
import { macTerminals } from './macos';
import type { Terminals } from './types';

export type { Presence, TerminalClient, Terminals } from './types';

/** Null where there is no desktop to raise a window on. */
export function terminalsFor(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): Terminals | null {
  if (platform === 'darwin') return macTerminals(env);
  if (platform !== 'win32' && (env.DISPLAY || env.WAYLAND_DISPLAY)) return linuxTerminals(env);
  return null;
}
