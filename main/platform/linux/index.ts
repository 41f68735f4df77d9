import { readFileSync } from 'node:fs';
import type { Platform } from '../platform';
import { posix } from '../posix';
import { procInspector } from './proc-inspector';
import { ProcTable } from './proc-table';

export const linux: Platform = {
  ...posix,
  name: 'linux',

  processTable: () => new ProcTable(),
  processScanEveryMs: 2500,
  processInspector: () => procInspector,

  readMounts: () => new Promise((resolve) => resolve(readFileSync('/proc/mounts', 'utf8'))),
  mountsEveryMs: 1000,

  canWatchTerminals: true,

  desktop: {
    hasDisplay: (env) => Boolean(env.DISPLAY || env.WAYLAND_DISPLAY),
    usesSessionBus: true,
    needsAppMenu: false,
    needsAppFocus: false,
    popoverIsPanel: false,
    loginItem: 'autostart-file',
  },
  tray: {
    location: 'in the tray of your panel, usually beside the clock',
    reportsBounds: false,
    showsCountAsText: false,
    menuTakesLeftClick: false,
  },
  notifications: {
    hasButtons: false,
    takesMarkup: true,
    needsAppId: false,
    asksPermission: false,
    fallback: 'notify-send',
    howToEnable: 'Install libnotify, and start a notification daemon such as dunst or mako.',
  },
  electron: {
    executable: 'electron',
    condaForgeArchitectures: ['x64'],
    needsSystemCheck: true,
    disableGpu: true,
  },
};
