import { platformFor, type PlatformName } from '../platform';
import { linuxTerminals } from './linux';
import { macTerminals } from './macos';
import type { Terminals } from './types';
import { windowsTerminals } from './windows';

export { withOwnCommand } from './raise-command';
export type { Presence, TerminalClient, Terminals } from './types';

const IMPLEMENTATIONS: Record<PlatformName, (env: NodeJS.ProcessEnv) => Terminals> = {
  linux: linuxTerminals,
  darwin: macTerminals,
  win32: windowsTerminals,
};

/** Null where there is no desktop to raise a window on. */
export function terminalsFor(system: NodeJS.Platform, env: NodeJS.ProcessEnv): Terminals | null {
  const { name, desktop } = platformFor(system);
  return desktop.hasDisplay(env) ? IMPLEMENTATIONS[name](env) : null;
}
