import { setTimeout as delay } from 'node:timers/promises';
import { numberIn, type RunTool } from '../run-tool';

const ACTIVATION_LIMIT_MS = 2000;

/** Finds and activates X11 windows. Throws if xdotool or the display is unavailable. */
export class Xdotool {
  constructor(private readonly run: RunTool) {}

  async activeWindow(): Promise<number | null> {
    return numberIn(await this.ask('getactivewindow'), /^([1-9]\d*)$/);
  }

  async pidOf(window: number): Promise<number | null> {
    return numberIn(await this.ask('getwindowpid', window), /^(\d+)$/);
  }

  /** A program also has hidden helper windows; only real ones are on a workspace. */
  async isManaged(window: number): Promise<boolean> {
    return /^-?\d+$/.test(await this.ask('get_desktop_for_window', window));
  }

  /** Includes minimised windows and those on other workspaces. */
  async windowsOf(pid: number): Promise<number[]> {
    const found = await this.ask('search', '--all', '--pid', pid, '--name', '');
    const windows = found.split('\n').filter(Boolean).map(Number);
    const managed = await Promise.all(windows.map((window) => this.isManaged(window)));
    return windows.filter((_, index) => managed[index]);
  }

  /** Changes workspace and restores the window as needed. */
  async activate(window: number): Promise<void> {
    await this.ask('windowactivate', window);
    const deadline = Date.now() + ACTIVATION_LIMIT_MS;
    while ((await this.activeWindow()) !== window) {
      if (Date.now() > deadline) {
        throw new Error('The window manager did not bring the window to the front.');
      }
      await delay(25);
    }
  }

  /** Empty when there is no answer, as for a window that has just closed. */
  private async ask(...args: (string | number)[]): Promise<string> {
    const { outcome, stdout, stderr } = await this.run(['xdotool', ...args.map(String)]);
    if (outcome === 'missing') {
      throw new Error('Raising a terminal window needs xdotool. Install the "xdotool" package.');
    }
    if (outcome === 'timed-out' || stderr.includes("Can't open display")) {
      throw new Error('The X display does not answer, so no window could be raised.');
    }
    if (stderr.includes('windowmanager claims not to support')) {
      throw new Error('This window manager does not let other programs raise a window.');
    }
    return outcome === 'ok' ? stdout : '';
  }
}
