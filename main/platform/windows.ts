// Agents run in WSL or on SSH hosts, so Windows' own processes and mounts are never read.
import type { Platform } from './platform';
import { watchPath } from './watch-path';

// An empty answer would read as "that process has ended".
const unsupported = (): Promise<never> =>
  Promise.reject(new Error('the processes of Windows itself cannot be read'));

export const windows: Platform = {
  name: 'win32',
  runsTmux: false,
  hasWsl: true,
  hasPosixShell: false,
  hasProcessGroups: false,
  socketsAreNamedPipes: true,

  processTable: () => ({ snapshot: unsupported, startOf: unsupported, startTime: () => 0 }),
  processScanEveryMs: Infinity,
  processInspector: () => ({
    isCheap: false,
    variables: unsupported,
    directory: unsupported,
    openFiles: unsupported,
    listeningPorts: unsupported,
    connectionsAmong: unsupported,
  }),

  readMounts: () => Promise.resolve(''),
  mountsEveryMs: Infinity,

  watchPath,
  canWatchTerminals: false,
  openTerminals: () => [],

  desktop: {
    hasDisplay: () => true,
    usesSessionBus: false,
    needsAppMenu: false,
    needsAppFocus: false,
    popoverIsPanel: false,
    loginItem: 'registry',
  },
  tray: {
    location: 'beside the clock in the taskbar, or under the ^ there',
    reportsBounds: true,
    showsCountAsText: false,
    menuTakesLeftClick: false,
  },
  notifications: {
    hasButtons: true,
    takesMarkup: false,
    needsAppId: true,
    asksPermission: false,
    fallback: 'notify-send',
    howToEnable: 'Allow them in Settings → System → Notifications, and turn off Do not disturb.',
  },
  electron: {
    executable: 'electron.exe',
    condaForgeArchitectures: [],
    needsSystemCheck: false,
    disableGpu: false,
  },
};
