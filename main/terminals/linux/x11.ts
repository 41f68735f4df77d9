import { NO_WINDOW, numberIn, WINDOW_GONE } from '../tool';
import type { TerminalClient } from '../types';
import { countPtys, environmentOf } from './proc';
import type { Xdotool } from './xdotool';

const WAYLAND_WINDOW =
  'Panelight cannot raise a native Wayland window. Switch to the terminal yourself; the pane is selected.';
const SEVERAL_WINDOWS =
  'This terminal has several windows and does not tell which one shows the session. The pane is selected, but may be in another window.';

/** Where a client may be showing. */
interface Whereabouts {
  /** More than one when a process owns several and does not say which is the client's. */
  windows: number[];
  /** The nearest ancestor that has windows, and how many. */
  owner: { pid: number; windowCount: number } | null;
}

/** Finds and raises any terminal on X11, and those that run through XWayland. */
export class X11Terminals {
  constructor(
    private readonly x: Xdotool,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  async raise(client: TerminalClient): Promise<void> {
    const windows = await this.locate(client).then(
      (found) => found.windows,
      (error: unknown) => {
        // Advice about X would mislead someone whose terminal is not an X window anyway.
        throw this.env.DISPLAY ? error : new Error(WAYLAND_WINDOW);
      },
    );
    const [window] = windows;
    if (window === undefined)
      throw new Error(this.env.WAYLAND_DISPLAY ? WAYLAND_WINDOW : NO_WINDOW);
    await this.x.activate(window);
    if (windows.length > 1) throw new Error(SEVERAL_WINDOWS);
  }

  async frontmost(clients: TerminalClient[]): Promise<TerminalClient | 'none' | 'unknown'> {
    if (clients.length === 0) return 'none';
    const active = await this.x.activeWindow();
    if (active === null) return this.env.WAYLAND_DISPLAY ? 'unknown' : 'none';
    const pid = await this.x.pidOf(active);
    if (pid === null && this.env.WAYLAND_DISPLAY) return 'unknown';

    const inside: [TerminalClient, Whereabouts][] = [];
    for (const client of clients) {
      const related = pid !== null && client.ancestors.includes(pid);
      if (!related && (await this.announcedWindow(client)) !== active) continue;
      const found = await this.locate(client);
      if (found.windows.includes(active)) inside.push([client, found]);
    }
    if (!inside[0]) return 'none';
    const [client, found] = inside[0];
    const certain = inside.length === 1 && found.windows.length === 1;
    return certain && !(await mayBeInHiddenTab(client, found)) ? client : 'unknown';
  }

  async rememberFront(): Promise<string | null> {
    const window = await this.x.activeWindow();
    return window === null ? null : `x11:${window}`;
  }

  async raiseRemembered(token: string): Promise<void> {
    const window = numberIn(token, /^x11:(\d+)$/);
    if (window === null || !(await this.x.isManaged(window))) throw new Error(WINDOW_GONE);
    await this.x.activate(window);
  }

  private async locate(client: TerminalClient): Promise<Whereabouts> {
    const announced = await this.announcedWindow(client);
    const usable = announced !== null && (await this.x.isManaged(announced));
    for (const pid of client.ancestors) {
      const owned = await this.x.windowsOf(pid);
      if (owned.length === 0) continue;
      const owner = { pid, windowCount: owned.length };
      if (usable && owned.includes(announced)) return { windows: [announced], owner };
      // A terminal that sets no WINDOWID hands down that of the terminal it was started from.
      const inherited = usable && (await this.x.pidOf(announced)) !== null;
      if (!usable || inherited) return { windows: owned, owner };
      break;
    }
    return { windows: usable ? [announced] : [], owner: null };
  }

  private async announcedWindow(client: TerminalClient): Promise<number | null> {
    const env = await environmentOf(client.pid);
    const sameServer = serverOf(env.get('DISPLAY')) === serverOf(this.env.DISPLAY);
    return sameServer ? numberIn(env.get('WINDOWID') ?? '', /^([1-9]\d*)$/) : null;
  }
}

/** `:0.1` is a screen of the server `:0`. */
function serverOf(display = ''): string {
  return display.replace(/\.\d+$/, '');
}

/** X knows nothing of tabs, but a terminal with more shells than windows has some. */
async function mayBeInHiddenTab(client: TerminalClient, { owner }: Whereabouts): Promise<boolean> {
  if (!owner) return false;
  const processes = client.ancestors.slice(0, client.ancestors.indexOf(owner.pid) + 1);
  const counts = await Promise.all(processes.map(countPtys));
  return counts.some((count) => count > owner.windowCount);
}
