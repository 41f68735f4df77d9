import { existsSync } from 'node:fs';
import { app } from 'electron';
import { version } from '../../package.json';
import type { Board } from '../model/board';
import { messageOf } from '../model/wording';
import { APP_ID } from '../api/login-file';
import type { Home } from '../store/home';
import { Log, logPath } from '../store/log';
import { loadSetup, saveSetup } from '../store/setup-file';
import { currentPlatform } from '../platform';
import type { SettingsFile } from '../store/settings-file';
import { terminalsFor } from '../terminals';
import { setLoginItem } from './login-item';
import { showWelcome } from './welcome';

export interface Setup {
  /** Neither is called during a demo. */
  onSettings(file: Pick<SettingsFile, 'settings' | 'fault'>): void;
  onBoard(board: Board): void;
}

export interface SetupDelegate {
  /** Opens the popover to say what went wrong, if the action fails. */
  showingFailure(action: () => Promise<void> | void): void;
  sendTestNotification(): Promise<void>;
}

/** What the app does for its own sake: the first run, the login item and the log. */
export function startSetup(home: Home, delegate: SetupDelegate): Setup {
  const log = new Log(logPath(home));
  let atLogin: boolean | null = null;

  function onSettings({ settings, fault }: Pick<SettingsFile, 'settings' | 'fault'>): void {
    // What applies while the file is broken may not be the person's wish.
    if (fault !== null || settings.startAtLogin === atLogin) return;
    const [wasOn, on] = [atLogin, settings.startAtLogin];
    atLogin = on;
    if (on || wasOn || loadSetup(home).loginItem) {
      delegate.showingFailure(() => applyLoginItem(home, on));
    }
  }

  // Windows shows notifications only for the id that the installer gave the shortcut.
  if (currentPlatform.notifications.needsAppId)
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  log.write(
    `started: Panelight ${version}, Electron ${process.versions.electron}, ${currentPlatform.name} ${process.arch}`,
  );
  app.once('will-quit', () => log.write('stopped'));
  app.on('render-process-gone', (_event, _page, { reason }) => log.write(`page gone: ${reason}`));
  welcomeOnce(delegate, home).catch(() => log.write('the welcome was not shown'));
  return { onSettings, onBoard: (board) => log.logProblemChanges(board) };
}

/** Someone who has settings already knows the way. */
async function welcomeOnce(delegate: SetupDelegate, home: Home): Promise<void> {
  if (loadSetup(home).welcomed || existsSync(home.settings)) return;
  saveSetup(home, { welcomed: true });
  const askConsent = terminalsFor(currentPlatform.name, process.env)?.askConsent;
  await showWelcome(
    () => delegate.showingFailure(() => delegate.sendTestNotification()),
    askConsent && (() => delegate.showingFailure(askConsent)),
  );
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
