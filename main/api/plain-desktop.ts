import type { Desktop, Presence } from '../monitor/state/in-view';
import { readSettings } from '../store/settings-file';

const PRESENCE_FRESH_MS = 2000;
const UNTOLD: Presence = { idleMs: null, locked: false };

/** The desktop as a process outside Electron sees it. Loaded only when first asked. */
export function plainDesktop(env: NodeJS.ProcessEnv): Desktop {
  let terminals: ReturnType<Desktop['terminals']> | undefined;
  let last = { at: -Infinity, presence: UNTOLD };
  const desk: Desktop = {
    terminals: () => (terminals ??= loadTerminals(env)),
    async presence() {
      if (performance.now() - last.at > PRESENCE_FRESH_MS) {
        const presence = await (await desk.terminals())?.presence().catch(() => UNTOLD);
        last = { at: performance.now(), presence: presence ?? UNTOLD };
      }
      return last.presence;
    },
  };
  return desk;
}

async function loadTerminals(env: NodeJS.ProcessEnv): ReturnType<Desktop['terminals']> {
  const { terminalsFor, withOwnCommand } = await import('../terminals');
  const terminals = terminalsFor(process.platform, env);
  const command = (): string => readSettings(env).raiseCommand;
  return terminals && withOwnCommand(terminals, command, env);
}
