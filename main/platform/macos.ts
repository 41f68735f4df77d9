import type { Platform } from './platform';
import { posix } from './posix';
import { terminalsIn } from './posix/terminals';

export const macos: Platform = {
  ...posix,
  name: 'darwin',
  openTerminals: () => terminalsIn('/dev', /^ttys\d{3,}$/),

  desktop: {
    hasDisplay: (env) => !env.SSH_CONNECTION,
    usesSessionBus: false,
    needsAppMenu: true,
    needsAppFocus: true,
    popoverIsPanel: true,
    hasAppNap: true,
    // Rectangle has Control+Alt and a letter, and Ghostty has Control+Shift+Command+J.
    shortcuts: { shortcut: 'Control+Alt+Command+J', popoverShortcut: 'Control+Alt+Command+K' },
    loginItem: 'login-items',
  },
  tray: {
    location: 'in the menu bar, at the top right of the screen',
    howToShow:
      'Switch Panelight on in System Settings → Menu Bar (macOS 26), or make room beside the notch.',
    reportsBounds: true,
    showsCountAsText: true,
    menuTakesLeftClick: true,
  },
  notifications: {
    hasButtons: true,
    takesMarkup: false,
    needsAppId: false,
    asksPermission: true,
    fallback: 'notification-center',
    howToEnable: 'Allow them in System Settings → Notifications, and check that no Focus is on.',
  },
  electron: {
    executable: 'Electron.app/Contents/MacOS/Electron',
    condaForgeArchitectures: [],
    needsSystemCheck: false,
    needsOwnBundle: true,
    disableGpu: false,
  },
};
