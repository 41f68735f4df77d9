import type { ProcessInspector } from './process-inspector';
import type { ProcessTable } from './process-table';
import type { RunCommand } from './run-command';
import type { WatchPath } from './watch-path';

export type PlatformName = 'linux' | 'darwin' | 'win32';

/** All that differs between operating systems. Code reads a field of it, and never compares `name`. */
export interface Platform {
  /** For the pages, the log, and picking a system's implementation in terminals/. */
  name: PlatformName;
  /** False where tmux and its agents run only on other hosts. */
  runsTmux: boolean;
  hasWsl: boolean;
  /** `/bin/sh` and the standard tools, such as `ps` and `mount`. */
  hasPosixShell: boolean;
  /** A detached child gets a process group of its own. On Windows it would get a console window. */
  hasProcessGroups: boolean;
  /** A local socket is a named pipe under `\\.\pipe\`, and not a file. */
  socketsAreNamedPipes: boolean;

  processTable(run: RunCommand): ProcessTable;
  /** How often a scan of all processes is affordable. */
  processScanEveryMs: number;
  processInspector(run: RunCommand): ProcessInspector;

  /** The mount table, as /proc/mounts or `mount` gives it. */
  readMounts(run: RunCommand): Promise<string>;
  /** How often reading the mount table is affordable. */
  mountsEveryMs: number;

  watchPath: WatchPath;
  /** False where a watch would hold the terminal open, and so change how its pane closes. */
  canWatchTerminals: boolean;
  /** The devices of the terminals that are open. It starts no program. */
  openTerminals(): string[];

  desktop: DesktopTraits;
  tray: TrayTraits;
  notifications: NotificationTraits;
  electron: ElectronTraits;
}

export interface DesktopTraits {
  /** Whether a program started with this environment can open a window. */
  hasDisplay(env: NodeJS.ProcessEnv): boolean;
  /** The tray and the notifications are D-Bus services, which a desktop may lack. */
  usesSessionBus: boolean;
  /** The shortcuts for copy, paste and close work only if the application menu has them. */
  needsAppMenu: boolean;
  /** An app with no Dock icon must take the focus to bring its window to the front. */
  needsAppFocus: boolean;
  /** The popover is a panel window, which floats over full-screen apps. */
  popoverIsPanel: boolean;
  /** The system delays the timers of an app that shows no window, unless the app opts out. */
  hasAppNap?: true;
  /** In place of the usual defaults, where a common program has those. */
  shortcuts?: { shortcut: string; popoverShortcut: string };
  /** How a program is started at login. */
  loginItem: 'autostart-file' | 'login-items' | 'registry';
}

export interface TrayTraits {
  /** Ends the sentence "The icon is …". */
  location: string;
  /** What to tell a person who sees no icon, where the system can hide it without a word. */
  howToShow?: string;
  /** Electron can tell where on the screen the icon is. */
  reportsBounds: boolean;
  /** The count is text beside the icon, and not part of its image. */
  showsCountAsText: boolean;
  /** A menu set on the icon would open on a left click too. */
  menuTakesLeftClick: boolean;
}

export interface NotificationTraits {
  hasButtons: boolean;
  /** The body is read as markup, so it must be escaped. */
  takesMarkup: boolean;
  /** They show only for the application id that the installer gave the shortcut. */
  needsAppId: boolean;
  /** None shows until the person has allowed them. */
  asksPermission: boolean;
  /** What sends them when Electron is not running, or cannot. */
  fallback: 'notification-center' | 'notify-send';
  /** What to tell a person for whom they do not show. */
  howToEnable: string;
}

export interface ElectronTraits {
  /** The program's path within an unpacked release. */
  executable: string;
  /** The processor architectures for which conda-forge has a runtime. */
  condaForgeArchitectures: string[];
  /** It needs shared libraries and a sandbox set-up that the system may lack. */
  needsSystemCheck: boolean;
  /** Notifications and permissions need a signed app bundle with an identity of its own. */
  needsOwnBundle?: true;
  /** Chromium can keep a core busy where it finds no GPU, and two small pages need none. */
  disableGpu: boolean;
}
