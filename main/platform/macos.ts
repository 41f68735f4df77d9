import type { Platform } from './platform';
import { posix } from './posix';

export const macos: Platform = {
  ...posix,
  name: 'darwin',

  desktop: {
    hasDisplay: (env) => !env.SSH_CONNECTION,
    usesSessionBus: false,
    needsAppMenu: true,
    needsAppFocus: true,
    popoverIsPanel: true,
    loginItem: 'login-items',
  },
  tray: {
    location: 'in the menu bar, at the top right of the screen',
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
    disableGpu: false,
  },
};
