import { Menu, screen, Tray, type MenuItemConstructorOptions } from 'electron';
import { EMPTY_BOARD, type Board } from '../model/board';
import { trayIconName, trayLook } from '../model/tray-look';
import { resource } from '../api/resources';
import type { Box } from './placement';
import { trayMenu, trayTooltip, type MenuAction, type MenuEntry } from './tray-menu';

export interface TrayDelegate {
  onClick(): void;
  onAction(action: MenuAction): void;
}

// Linux does not tell where the icon is. The pointer is on it, and it is about this large.
const ICON_SIZE = 24;
const onMac = process.platform === 'darwin';

export class StatusIcon {
  private readonly tray = new Tray(iconFor(EMPTY_BOARD));
  private readonly shown = new Map<string, string>();
  private menu: Menu | null = null;

  constructor(private readonly delegate: TrayDelegate) {
    this.tray.on('click', () => delegate.onClick());
    if (!onMac) return;
    // With a menu set, macOS would open it on a left click too.
    this.tray.setIgnoreDoubleClickEvents(true);
    this.tray.on('right-click', () => this.menu && this.tray.popUpContextMenu(this.menu));
  }

  /** Where the icon is. On Linux that is known only just after a click on it. */
  bounds(clicked: boolean): Box | null {
    if (process.platform !== 'linux') return this.tray.getBounds();
    if (!clicked) return null;
    const { x, y } = screen.getCursorScreenPoint();
    return { x: x - ICON_SIZE / 2, y: y - ICON_SIZE / 2, width: ICON_SIZE, height: ICON_SIZE };
  }

  update(board: Board, mode: Parameters<typeof trayMenu>[1]): void {
    this.ifChanged('icon', iconFor(board), (icon) => this.tray.setImage(icon));
    this.ifChanged('tooltip', trayTooltip(board), (tooltip) => this.tray.setToolTip(tooltip));
    this.ifChanged('menu', trayMenu(board, mode), (entries) => {
      this.menu = Menu.buildFromTemplate(entries.map((entry) => this.toItem(entry)));
      if (!onMac) this.tray.setContextMenu(this.menu);
    });
    if (!onMac) return;
    this.ifChanged('title', String(board.queue.length || ''), (title) =>
      this.tray.setTitle(title, { fontType: 'monospacedDigit' }),
    );
  }

  private ifChanged<Value>(part: string, value: Value, apply: (value: Value) => void): void {
    const text = JSON.stringify(value);
    if (this.shown.get(part) === text) return;
    this.shown.set(part, text);
    apply(value);
  }

  private toItem(entry: MenuEntry): MenuItemConstructorOptions {
    if (entry === 'separator') return { type: 'separator' };
    const { label, action, checked, submenu } = entry;
    if (submenu) return { label, submenu: submenu.map((child) => this.toItem(child)) };
    if (!action) return { label, enabled: false };
    const click = (): void => this.delegate.onAction(action);
    return checked === undefined ? { label, click } : { label, click, type: 'checkbox', checked };
  }
}

function iconFor(board: Board): string {
  const look = trayLook(board);
  // macOS shows the count as text beside the icon.
  return resource(`icons/tray/${trayIconName(onMac ? { ...look, count: 0 } : look)}`);
}
