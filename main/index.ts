import { app, Menu, systemPreferences } from 'electron';
import { adoptLoginEnv } from './desktop/login-env';
import { declarePages, servePages } from './desktop/pages';
import { profileFolder } from './desktop/profile-folder';
import { followStarter } from './desktop/starter';
import { TrayApp } from './desktop/tray-app';
import { currentPlatform } from './platform';
import { homeOf } from './store/home';

async function run(): Promise<void> {
  const startedFromDesktop =
    app.commandLine.hasSwitch('at-login') || (app.isPackaged && process.env.TERM === undefined);
  await Promise.all([app.whenReady(), startedFromDesktop && adoptLoginEnv(process.env)]);
  app.dock?.hide();
  // On macOS the keys for copy, paste and close come from this menu, though it never shows.
  const roles = [{ role: 'appMenu' }, { role: 'editMenu' }, { role: 'fileMenu' }] as const;
  Menu.setApplicationMenu(
    currentPlatform.desktop.needsAppMenu ? Menu.buildFromTemplate([...roles]) : null,
  );
  servePages();

  const trayApp = new TrayApp(process.env);
  app.on('second-instance', () => void trayApp.onStartedAgain());
  app.on('activate', () => void trayApp.onReopened());
  app.on('will-quit', (event) => {
    event.preventDefault();
    void trayApp.stop().finally(() => exit(0));
  });
  // A library that cleans up on exit would otherwise take these over, and end the app at once.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.quit());
  await trayApp.start();
}

const exit = await followStarter();

// Each home has its own single instance, which lets a demo run beside the real app.
app.setPath('userData', profileFolder(homeOf(process.env).electron));

if (app.requestSingleInstanceLock()) {
  if (currentPlatform.electron.disableGpu) app.commandLine.appendSwitch('disable-gpu');
  // Electron's power save blocker would keep the whole machine awake too.
  if (currentPlatform.desktop.hasAppNap && app.isPackaged) {
    systemPreferences.setUserDefault('NSAppSleepDisabled', 'boolean', true);
  }
  app.on('window-all-closed', () => undefined);
  declarePages();
  run().catch((error: unknown) => {
    console.error(error);
    exit(1);
  });
} else {
  exit(0);
}
