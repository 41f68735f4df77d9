import { app, screen, type BrowserWindow } from 'electron';
import { SHOWN_CHANNEL, VIEW_CHANNEL } from '../model/ipc-channels';
import type { View } from '../model/ipc';
import { currentPlatform } from '../platform';
import { openPage } from './pages';
import { placeBeside, type Box } from './popover-placement';

const WIDTH = 480;
const MAX_HEIGHT = 640;
// A click on the icon blurs the popover, which hides it. That same click must not open it again.
const SAME_CLICK_MS = 300;
// A hidden popover is closed after this long, because its page takes a fifth of the app's memory.
const KEPT_HIDDEN_MS = 60_000;

/** The window beside the icon. For a minute after each use it is only hidden, to open at once. */
export class Popover {
  private closeTimer: NodeJS.Timeout | undefined;
  private page = this.open();
  private anchor: Box | null = null;
  private height = MAX_HEIGHT;
  private blurredAt = -Infinity;

  constructor(
    private readonly view: () => View,
    private readonly onShow: () => void,
  ) {
    // The page can refuse to close, which must not stop the app from quitting.
    app.on('before-quit', () => this.page.window.destroy());
  }

  /** `anchor` is where the icon is, if that is known. */
  async show(anchor: Box | null): Promise<void> {
    if (this.page.window.isDestroyed()) this.page = this.open();
    clearTimeout(this.closeTimer);
    const { window, loaded } = this.page;
    await loaded;
    if (window.isDestroyed()) return;
    window.webContents.send(VIEW_CHANNEL, this.view());
    // An open popover is not moved or reset, since the pointer may be on it.
    if (!window.isVisible()) {
      this.anchor = anchor ?? this.anchor;
      window.webContents.send(SHOWN_CHANNEL);
      this.place();
      window.show();
    }
    window.focus();
    this.onShow();
  }

  get isShown(): boolean {
    return this.visibleWindow() !== null;
  }

  async toggle(anchor: Box | null): Promise<void> {
    if (this.visibleWindow()) this.hide();
    else if (performance.now() - this.blurredAt > SAME_CLICK_MS) await this.show(anchor);
  }

  hide(): void {
    this.visibleWindow()?.hide();
  }

  resize(height: number): void {
    this.height = Math.min(height, MAX_HEIGHT);
    if (this.visibleWindow()) this.place();
  }

  refresh(): void {
    this.visibleWindow()?.webContents.send(VIEW_CHANNEL, this.view());
  }

  private visibleWindow(): BrowserWindow | null {
    const { window } = this.page;
    return !window.isDestroyed() && window.isVisible() ? window : null;
  }

  /** Worked out each time, since displays come, go and change size. */
  private place(): void {
    const { workArea } = this.anchor
      ? screen.getDisplayMatching(this.anchor)
      : screen.getPrimaryDisplay();
    const corner = { x: workArea.x + workArea.width, y: workArea.y, width: 0, height: 0 };
    const size = { width: WIDTH, height: this.height };
    this.page.window.setBounds(placeBeside(this.anchor ?? corner, size, workArea));
  }

  private open(): ReturnType<typeof openPage> {
    const page = openPage('popover', {
      width: WIDTH,
      height: MAX_HEIGHT,
      title: 'Panelight',
      frame: false,
      resizable: false,
      minimizable: false,
      maximizable: false,
      fullscreenable: false,
      alwaysOnTop: true,
      skipTaskbar: true,
      ...(currentPlatform.desktop.popoverIsPanel && { type: 'panel' }),
    });
    const { window } = page;
    window.setVisibleOnAllWorkspaces(true, {
      visibleOnFullScreen: true,
      skipTransformProcessType: true,
    });
    window.on('blur', () => {
      if (!window.isVisible()) return;
      this.blurredAt = performance.now();
      window.hide();
    });
    // `close` lets the page refuse, as it does while a message is being sent.
    const closeLater = (): void => {
      clearTimeout(this.closeTimer);
      this.closeTimer = setTimeout(() => window.isDestroyed() || window.close(), KEPT_HIDDEN_MS);
    };
    window.on('hide', closeLater);
    closeLater();
    return page;
  }
}
