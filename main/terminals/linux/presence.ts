import { numberIn, type RunTool } from '../run-tool';
import type { Presence } from '../types';
import { callBus } from '../dbus';

export async function linuxPresence(run: RunTool, env: NodeJS.ProcessEnv): Promise<Presence> {
  const [idleMs, lock] = await Promise.all([
    idleTime(run, env),
    run(['loginctl', 'show-session', 'auto', '--property=LockedHint']),
  ]);
  return { idleMs, locked: lock.stdout === 'LockedHint=yes' };
}

async function idleTime(run: RunTool, env: NodeJS.ProcessEnv): Promise<number | null> {
  // Under Wayland, X sees only the input that goes to X windows.
  const fromX = env.WAYLAND_DISPLAY
    ? null
    : numberIn((await run(['xprintidle'])).stdout, /^(\d+)$/);
  if (fromX !== null) return fromX;
  const fromGnome = await callBus(run, env, [
    'org.gnome.Mutter.IdleMonitor',
    '/org/gnome/Mutter/IdleMonitor/Core',
    'org.gnome.Mutter.IdleMonitor.GetIdletime',
  ]);
  return numberIn(fromGnome.stdout, /uint64 (\d+)/);
}
