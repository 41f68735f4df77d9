import { toolRunner } from '../tool';
import type { Terminals } from '../types';
import { openTerminal } from './launch';
import { linuxPresence } from './presence';
import { X11Terminals } from './x11';
import { Xdotool } from './xdotool';

export function linuxTerminals(env: NodeJS.ProcessEnv): Terminals {
  const run = toolRunner(env);
  const x11 = new X11Terminals(new Xdotool(run), env);
  return {
    raise: (client) => x11.raise(client),
    open: (argv) => openTerminal(argv, env),
    frontmost: (clients) => x11.frontmost(clients).catch(() => 'unknown' as const),
    rememberFront: () => x11.rememberFront().catch(() => null),
    raiseRemembered: (token) => x11.raiseRemembered(token),
    presence: () => linuxPresence(run, env),
  };
}
