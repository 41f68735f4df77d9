import { Menu, Tray, type MenuItemConstructorOptions } from 'electron';
import { EMPTY_BOARD, type Board } from '../model/board';
import { trayIconName, trayIconSpec } from '../model/tray-icon';
import { resource } from '../api/resources';
import { currentPlatform } from '../platform';
import { embeddedIcon, iconUnderPointer } from './icon-location';
import type { Box } from './popover-placement';
import { trayMenu, trayTooltip, type MenuAction, type MenuEntry } from './tray-menu';
import { isOnWayland } from './wayland';

export interface TrayDelegate {
  onClick(): void;
  onAction(action: MenuAction): void;
}

const { reportsBounds, showsCountAsText, menuTakesLeftClick } = currentPlatform.tray;

export class StatusIcon {
  private readonly tray = new Tray(iconFor(EMPTY_BOARD));
  private readonly shown = new Map<string, string>();
  private menu: Menu | null = null;
  private foundAt: Box | null = null;
  private hasSearched = false;

  constructor(private readonly delegate: TrayDelegate) {
    this.tray.on('click', () => delegate.onClick());
    if (!menuTakesLeftClick) return;
    // A left click must open the popover, so the menu is not set but opened here.
    this.tray.setIgnoreDoubleClickEvents(true);
    this.tray.on('right-click', () => this.menu && this.tray.popUpContextMenu(this.menu));
  }

  /** Where the icon is. If the system does not report that, the pointer shows it just after a click. */
  async bounds(clicked: boolean): Promise<Box | null> {
    if (reportsBounds) return this.tray.getBounds();
    if (isOnWayland()) return null;
    if (clicked) this.foundAt = (await iconUnderPointer()) ?? this.foundAt;
    if (this.foundAt !== null) return this.foundAt;
    const search = embeddedIcon().then((box) => (this.foundAt ??= box));
    // In most trays the search never succeeds, so the popover waits for it only once.
    if (this.hasSearched) return null;
    this.hasSearched = true;
    return search;
  }

  update(board: Board, mode: Parameters<typeof trayMenu>[1]): void {
    this.ifChanged('icon', iconFor(board), (icon) => this.tray.setImage(icon));
    this.ifChanged('tooltip', trayTooltip(board), (tooltip) => this.tray.setToolTip(tooltip));
    this.ifChanged('menu', trayMenu(board, mode), (entries) => {
      this.menu = Menu.buildFromTemplate(entries.map((entry) => this.toItem(entry)));
      if (!menuTakesLeftClick) this.tray.setContextMenu(this.menu);
    });
    if (!showsCountAsText) return;
    this.ifChanged('title', String(board.queue.length || ''), (title) =>
      this.tray.setTitle(title, { fontType: 'monospacedDigit' }),
    );
  }

  hasImageFor(board: Board): boolean {
    return this.shown.get('icon') === JSON.stringify(iconFor(board));
  }

  private ifChanged<Value>(part: string, value: Value, apply: (value: Value) => void): void {
    const text = JSON.stringify(value);
    if (this.shown.get(part) === text) return;
    apply(value);
    this.shown.set(part, text);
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
  const look = trayIconSpec(board);
  return resource(`icons/tray/${trayIconName(showsCountAsText ? { ...look, count: 0 } : look)}`);
}
