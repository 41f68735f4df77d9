import type { Desktop, Presence } from '../monitor/state/in-view';
import { currentPlatform } from '../platform';
import { readSettings } from '../store/settings-file';

const PRESENCE_FRESH_MS = 2000;
const UNKNOWN: Presence = { idleMs: null, locked: false };

/** The desktop as a process outside Electron sees it. Loaded only when first asked. */
export function plainDesktop(env: NodeJS.ProcessEnv): Desktop {
  let terminals: ReturnType<Desktop['terminals']> | undefined;
  let last = { at: -Infinity, presence: UNKNOWN };
  const desktop: Desktop = {
    terminals: () => (terminals ??= loadTerminals(env)),
    async presence(maxAgeMs = PRESENCE_FRESH_MS) {
      if (performance.now() - last.at > maxAgeMs) {
        const presence = await (await desktop.terminals())?.presence().catch(() => UNKNOWN);
        last = { at: performance.now(), presence: presence ?? UNKNOWN };
      }
      return last.presence;
    },
  };
  return desktop;
}

async function loadTerminals(env: NodeJS.ProcessEnv): ReturnType<Desktop['terminals']> {
  const { terminalsFor, withOwnCommand } = await import('../terminals');
  const terminals = terminalsFor(currentPlatform.name, env);
  const command = (): string => readSettings(env).raiseCommand;
  return terminals && withOwnCommand(terminals, command, env);
}
