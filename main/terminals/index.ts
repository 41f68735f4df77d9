import { linuxTerminals } from './linux';
import { macTerminals } from './macos';
import type { Terminals } from './types';
import { windowsTerminals } from './windows';

export { withOwnCommand } from './own-command';
export type { Presence, TerminalClient, Terminals } from './types';

/** Null where there is no desktop to raise a window on. */
export function terminalsFor(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): Terminals | null {
  if (platform === 'darwin') return macTerminals(env);
  if (platform === 'win32') return windowsTerminals(env);
  if (env.DISPLAY || env.WAYLAND_DISPLAY) return linuxTerminals(env);
  return null;
}
