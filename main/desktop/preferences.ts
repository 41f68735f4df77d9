import { app, type BrowserWindow } from 'electron';
import type { SectionId, View } from '../model/ipc';
import { currentPlatform } from '../platform';
import { openPage, sendView } from './pages';

/** The preferences window, which exists only while it is open. */
export class Preferences {
  private window: BrowserWindow | null = null;

  constructor(
    private readonly view: () => View,
    private readonly onClosed: () => unknown,
  ) {}

  async show(turnTo?: SectionId): Promise<void> {
    if (this.window === null) {
      const { window, loaded } = openPage('preferences', {
        width: 820,
        height: 620,
        minWidth: 640,
        minHeight: 440,
        title: 'Panelight Preferences',
        fullscreenable: false,
      });
      this.window = window.on('closed', () => {
        this.window = null;
        this.onClosed();
      });
      await loaded;
    }
    if (this.window) sendView(this.window, { ...this.view(), turnTo });
    this.window?.show();
    if (currentPlatform.desktop.needsAppFocus) app.focus({ steal: true });
  }

  refresh(): void {
    if (this.window) sendView(this.window, this.view());
  }
}
