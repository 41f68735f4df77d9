import { powerMonitor } from 'electron';
import type { Desk } from '../monitor/attention';
import { plainDesk } from '../service/desk';

/** Electron knows the idle time without starting a process, except on Wayland. */
export function electronDesk(env: NodeJS.ProcessEnv): Desk {
  const plain = plainDesk(env);
  if (env.WAYLAND_DISPLAY) return plain;
  return {
    terminals: () => plain.terminals(),
    presence: () =>
      Promise.resolve({
        idleMs: powerMonitor.getSystemIdleTime() * 1000,
        locked: powerMonitor.getSystemIdleState(1) === 'locked',
      }),
  };
}
