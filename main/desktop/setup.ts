import { existsSync } from 'node:fs';
import { app } from 'electron';
import type { Board } from '../model/board';
import { messageOf } from '../model/wording';
import { APP_ID } from '../api/login-file';
import type { Home } from '../store/home';
import { Log, logPath } from '../store/log';
import { loadSetup, saveSetup } from '../store/setup-file';
import type { HandlerContext } from './handlers/context';
import { setLoginItem } from './login-item';
import { sendTestNotification } from './test-notification';
import { showWelcome } from './welcome';

export interface Setup {
  onSettings(): void;
  onBoard(board: Board): void;
}

/** What the app does for its own sake: the first run, the login item and the log. */
export function startSetup(context: HandlerContext): Setup {
  const { home } = context.service().station;
  const log = new Log(logPath(home));
  const inDemo = (): boolean => context.service().station.home.isDemo;
  let atLogin: boolean | null = null;

  function onSettings(): void {
    const { settings, fault } = context.service().station.settingsFile;
    // What applies in a demo, or while the file is broken, may not be the person's wish.
    if (inDemo() || fault !== null || settings.startAtLogin === atLogin) return;
    const [wasOn, on] = [atLogin, settings.startAtLogin];
    atLogin = on;
    if (on || wasOn || loadSetup(home).loginItem) {
      context.showingFailure(() => applyLoginItem(home, on));
    }
  }

  // Windows shows notifications only for the id that the installer gave the shortcut.
  if (process.platform === 'win32')
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  log.write(
    `started: Panelight ${app.getVersion()}, Electron ${process.versions.electron}, ${process.platform} ${process.arch}`,
  );
  app.once('will-quit', () => log.write('stopped'));
  app.on('render-process-gone', (_event, _page, { reason }) => log.write(`page gone: ${reason}`));
  welcomeOnce(context, home).catch(() => log.write('the welcome was not shown'));
  onSettings();
  return { onSettings, onBoard: (board) => (inDemo() ? undefined : log.follow(board)) };
}

/** Someone who has settings already knows the way. */
async function welcomeOnce(context: HandlerContext, home: Home): Promise<void> {
  if (loadSetup(home).welcomed || existsSync(home.settings)) return;
  saveSetup(home, { welcomed: true });
  await showWelcome(() => context.showingFailure(() => sendTestNotification(context)));
}

/** Written again at each start, since the app may have moved. */
function applyLoginItem(home: Home, on: boolean): void {
  try {
    if (on) saveSetup(home, { loginItem: true });
    setLoginItem(on, process.env);
    if (!on) saveSetup(home, { loginItem: false });
  } catch (cause) {
    throw new Error(`Start at login could not be changed: ${messageOf(cause)}`, { cause });
  }
}
