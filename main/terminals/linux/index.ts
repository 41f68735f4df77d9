import { tabOf, whichIsFocused, type Tab } from '../tabs';
import { toolRunner } from '../run-tool';
import type { TerminalClient, Terminals } from '../types';
import { compositorOf } from './compositors';
import { openTerminal } from './open-terminal';
import { linuxPresence } from './presence';
import { environmentOf, terminalProgramOf } from './terminal-process';
import { WaylandWindows } from './wayland';
import type { WindowSystem } from './window-system';
import { X11Windows } from './x11';
import { Xdotool } from './xdotool';

export function linuxTerminals(env: NodeJS.ProcessEnv): Terminals {
  const run = toolRunner(env);
  const compositor = compositorOf(run, env);
  const windows: WindowSystem = compositor
    ? new WaylandWindows(compositor)
    : new X11Windows(new Xdotool(run), env);

  const tabOfClient = async (client: TerminalClient): Promise<Tab | null> =>
    tabOf({
      run,
      urlOpener: 'xdg-open',
      program: await terminalProgramOf(client),
      env: await environmentOf(client.pid),
    });

  return {
    // The window comes before the tab: a desktop lets only the focused program move the focus.
    async raise(client) {
      const [raising] = await Promise.allSettled([windows.raise(client)]);
      const tab = await tabOfClient(client);
      const raisedItself = (await tab?.select()) && tab?.raisesWindow;
      if (raising.status === 'rejected' && !raisedItself) throw raising.reason;
    },
    open: (argv) => openTerminal(argv, env),
    async frontmost(clients) {
      if (clients.length === 0) return 'none';
      const candidates = await windows.inFront(clients).catch(() => 'unknown' as const);
      return candidates === 'unknown' ? candidates : whichIsFocused(candidates, tabOfClient);
    },
    rememberFront: () => windows.rememberFront().catch(() => null),
    raiseRemembered: (token) => windows.raiseRemembered(token),
    presence: () => linuxPresence(run, env),
    check: () => windows.check(),
  };
}
