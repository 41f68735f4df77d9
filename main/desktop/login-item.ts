import { app } from 'electron';
import { autostartEntry, launchAgent, setLoginFile } from '../api/login-file';
import { resource } from '../api/resources';
import { currentPlatform } from '../platform';

/** Turns "start at login" on or off. */
export function setLoginItem(on: boolean, env: NodeJS.ProcessEnv): void {
  // An AppImage runs from a mount that is gone by the next login.
  const path = (app.isPackaged && env.APPIMAGE) || process.execPath;
  const args = [
    ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
    ...(app.isPackaged ? [] : ['--at-login', app.getAppPath()]),
  ];
  const home = env.PANELIGHT_HOME ? ['/usr/bin/env', `PANELIGHT_HOME=${env.PANELIGHT_HOME}`] : [];
  const argv = [...home, path, ...args];

  const { loginItem } = currentPlatform.desktop;
  if (loginItem === 'registry') {
    app.setLoginItemSettings({ openAtLogin: on, path, args: args.map((arg) => `"${arg}"`) });
  } else if (loginItem === 'autostart-file') {
    setLoginFile(autostartEntry(app.getPath('appData'), argv), on);
  } else if (!resource('.').startsWith(process.resourcesPath)) {
    // Installed with npm. macOS may ignore the login item of an app that is not notarised.
    setLoginFile(launchAgent(app.getPath('home'), argv), on);
  } else {
    app.setLoginItemSettings({ openAtLogin: on });
    if (on && app.getLoginItemSettings().status !== 'enabled') {
      throw new Error('add or allow it in System Settings → General → Login Items.');
    }
  }
}
