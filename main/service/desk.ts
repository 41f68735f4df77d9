import type { Desk, Presence } from '../monitor/attention';
import { readSettings } from '../store/settings-file';

const PRESENCE_FRESH_MS = 2000;
const UNTOLD: Presence = { idleMs: null, locked: false };

/** The desktop as a process outside Electron sees it. Loaded only when first asked. */
export function plainDesk(env: NodeJS.ProcessEnv): Desk {
  let terminals: ReturnType<Desk['terminals']> | undefined;
  let last = { at: -Infinity, presence: UNTOLD };
  const desk: Desk = {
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

async function loadTerminals(env: NodeJS.ProcessEnv): ReturnType<Desk['terminals']> {
  const { terminalsFor, withOwnCommand } = await import('../terminals');
  const terminals = terminalsFor(process.platform, env);
  const command = (): string => readSettings(env).raiseCommand;
  return terminals && withOwnCommand(terminals, command, env);
}
