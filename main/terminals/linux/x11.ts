import { finding, type Finding } from '../../model/doctor';
import { messageOf } from '../../model/wording';
import type { Candidate } from '../tabs';
import { NO_WINDOW, numberIn, WINDOW_GONE } from '../run-tool';
import type { TerminalClient } from '../types';
import { environmentOf, hasTabs } from './terminal-process';
import type { WindowSystem } from './window-system';
import type { Xdotool } from './xdotool';

const WAYLAND_WINDOW =
  'Panelight cannot raise a native Wayland window on this desktop. Switch to the terminal yourself; the pane is selected.';

/** Where a client may be showing. */
interface WindowLocation {
  /** More than one when a process owns several and does not say which is the client's. */
  windows: number[];
  /** The nearest ancestor that has windows, and how many. */
  owner: { pid: number; windowCount: number } | null;
}

/** Finds and raises any terminal on X11, and those that run through XWayland. */
export class X11Windows implements WindowSystem {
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
    const [first] = windows;
    if (first === undefined) throw new Error(this.env.WAYLAND_DISPLAY ? WAYLAND_WINDOW : NO_WINDOW);
    const active = windows.length > 1 ? await this.x.activeWindow() : null;
    await this.x.activate(windows.find((window) => window === active) ?? first);
  }

  async inFront(clients: TerminalClient[]): Promise<Candidate[] | 'unknown'> {
    const active = await this.x.activeWindow();
    if (active === null) return this.env.WAYLAND_DISPLAY ? 'unknown' : [];
    const pid = await this.x.pidOf(active);
    if (pid === null && this.env.WAYLAND_DISPLAY) return 'unknown';

    const inside: Candidate[] = [];
    for (const client of clients) {
      const related = pid !== null && client.ancestors.includes(pid);
      if (!related && (await this.windowFromEnvironment(client)) !== active) continue;
      const { windows, owner } = await this.locate(client);
      if (!windows.includes(active)) continue;
      const tabbed = owner !== null && (await hasTabs(client, owner.pid, owner.windowCount));
      inside.push({ client, isOnlyTab: windows.length === 1 && !tabbed });
    }
    return inside;
  }

  async check(): Promise<Finding> {
    if (this.env.WAYLAND_DISPLAY) {
      return finding.warning(
        'This Wayland desktop lets Panelight raise only X11 windows, and terminals that can raise themselves.',
        'Run your terminal through XWayland with xdotool installed, or set a command to raise it in the preferences.',
      );
    }
    return this.x.activeWindow().then(
      () => finding.ok('Windows are raised with xdotool.'),
      (error: unknown) =>
        finding.failed(
          messageOf(error),
          'Install xdotool and use a window manager that follows EWMH, or set a command to raise terminals in the preferences.',
        ),
    );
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

  private async locate(client: TerminalClient): Promise<WindowLocation> {
    const announced = await this.windowFromEnvironment(client);
    const usable = announced !== null && (await this.x.isManaged(announced));
    for (const pid of client.ancestors) {
      const owned = await this.x.windowsOf(pid);
      if (owned.length === 0) continue;
      const owner = { pid, windowCount: owned.length };
      if (usable && owned.includes(announced)) return { windows: [announced], owner };
      // A terminal that sets no WINDOWID passes on that of the terminal it was started from.
      const inherited = usable && (await this.x.pidOf(announced)) !== null;
      if (!usable || inherited) return { windows: owned, owner };
      break;
    }
    return { windows: usable ? [announced] : [], owner: null };
  }

  private async windowFromEnvironment(client: TerminalClient): Promise<number | null> {
    const env = await environmentOf(client.pid);
    const sameServer = serverOf(env.get('DISPLAY')) === serverOf(this.env.DISPLAY);
    return sameServer ? numberIn(env.get('WINDOWID') ?? '', /^([1-9]\d*)$/) : null;
  }
}

/** `:0.1` is a screen of the server `:0`. */
function serverOf(display = ''): string {
  return display.replace(/\.\d+$/, '');
}
