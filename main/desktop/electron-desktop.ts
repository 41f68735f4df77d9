import { powerMonitor } from 'electron';
import type { Desktop } from '../monitor/state/in-view';
import { plainDesktop } from '../api/plain-desktop';

/** Electron knows the idle time without starting a process, except on Wayland. */
export function electronDesktop(env: NodeJS.ProcessEnv): Desktop {
  const plain = plainDesktop(env);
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
