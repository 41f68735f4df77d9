import { app, screen, type BrowserWindow } from 'electron';
import { SHOWN_CHANNEL } from '../model/ipc-channels';
import type { View } from '../model/ipc';
import { currentPlatform } from '../platform';
import { openPage, sendView } from './pages';
import { likelyAnchor, placeBeside, type Box } from './popover-placement';
import { isOnWayland } from './wayland';

const WIDTH = 480;
const MAX_HEIGHT = 640;
// A click on the icon blurs the popover, which hides it. That same click must not open it again.
const SAME_CLICK_MS = 300;
// A hidden popover is closed after this long, because its page takes a fifth of the app's memory.
const KEPT_HIDDEN_MS = 60_000;

/** What asked for the popover: a click on the icon or its menu, the shortcut, or anything else. */
export type Trigger = 'click' | 'shortcut' | 'other';

/**
 * The window beside the icon. For a minute after each use it is only hidden, to open at once. On
 * Wayland it is an ordinary window of one size, which the person moves and closes.
 */
export class Popover {
  private closeTimer: NodeJS.Timeout | undefined;
  private page = this.open();
  private anchor: Box | null = null;
  private height = MAX_HEIGHT;
  private blurredAt = -Infinity;

  constructor(
    private readonly view: () => View,
    private readonly onShow: () => void,
    private readonly findIcon: (wasClicked: boolean) => Promise<Box | null>,
  ) {
    // The page can refuse to close, which must not stop the app from quitting.
    app.on('before-quit', () => this.page.window.destroy());
  }

  async show(trigger: Trigger): Promise<void> {
    if (this.page.window.isDestroyed()) this.page = this.open();
    clearTimeout(this.closeTimer);
    const { window, loaded } = this.page;
    const [anchor] = await Promise.all([this.findIcon(trigger === 'click'), loaded]);
    if (window.isDestroyed()) return;
    // A compositor gives the focus to a window that appears, but not to one that asks for it.
    if (isOnWayland() && window.isVisible() && !window.isFocused()) window.hide();
    sendView(window, this.view());
    // An open popover is not moved or reset, since the pointer may be on it.
    if (!window.isVisible()) {
      this.anchor = anchor ?? this.anchor;
      window.webContents.send(SHOWN_CHANNEL);
      this.place();
      window.show();
    } else if (trigger === 'shortcut') window.webContents.send(SHOWN_CHANNEL);
    window.focus();
    this.onShow();
  }

  get isShown(): boolean {
    return this.visibleWindow() !== null;
  }

  async toggle(): Promise<void> {
    if (this.visibleWindow()) this.hide();
    else if (performance.now() - this.blurredAt > SAME_CLICK_MS) await this.show('click');
  }

  hide(): void {
    this.visibleWindow()?.hide();
  }

  resize(height: number): void {
    this.height = Math.min(height, MAX_HEIGHT);
    if (this.visibleWindow()) this.place();
  }

  refresh(): void {
    const window = this.visibleWindow();
    if (window) sendView(window, this.view());
  }

  private visibleWindow(): BrowserWindow | null {
    const { window } = this.page;
    return !window.isDestroyed() && window.isVisible() ? window : null;
  }

  /** Worked out each time, since displays come, go and change size. */
  private place(): void {
    if (isOnWayland()) return;
    const { bounds, workArea } = this.anchor
      ? screen.getDisplayMatching(this.anchor)
      : screen.getPrimaryDisplay();
    const anchor = this.anchor ?? likelyAnchor(bounds, workArea);
    const size = { width: WIDTH, height: this.height };
    this.page.window.setBounds(placeBeside(anchor, size, workArea));
  }

  private open(): ReturnType<typeof openPage> {
    const page = openPage('popover', {
      width: WIDTH,
      height: MAX_HEIGHT,
      title: 'Panelight',
      frame: isOnWayland(),
      resizable: false,
      minimizable: false,
      maximizable: false,
      fullscreenable: false,
      alwaysOnTop: true,
      skipTaskbar: !isOnWayland(),
      ...(currentPlatform.desktop.popoverIsPanel && { type: 'panel' }),
    });
    const { window } = page;
    window.setVisibleOnAllWorkspaces(true, {
      visibleOnFullScreen: true,
      skipTransformProcessType: true,
    });
    window.on('blur', () => {
      if (!window.isVisible() || isOnWayland()) return;
      this.blurredAt = performance.now();
      window.hide();
    });
    // `close` lets the page refuse, as it does while a message is being sent.
    const closeLater = (): void => {
      clearTimeout(this.closeTimer);
      this.closeTimer = setTimeout(
        () => window.isDestroyed() || window.isVisible() || window.close(),
        KEPT_HIDDEN_MS,
      );
    };
    window.on('hide', closeLater);
    closeLater();
    return page;
  }
}
