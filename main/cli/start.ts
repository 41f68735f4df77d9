import { localHost } from '../hosts/local';
import { homeOf } from '../store/home';
import { ownerRole } from '../store/owner-lock';
import { readSettings } from '../store/settings-file';
import { hasDisplay } from './has-display';
import { STOP_SIGNALS } from './signals';

export async function start(env: NodeJS.ProcessEnv): Promise<void> {
  if (hasDisplay(env)) {
    if ((await ownerRole(homeOf(env).lock, localHost(env).processes)) === 'app') {
      console.error('Panelight is running already. After an update, quit it and start it again.');
    }
    return runTrayApp(env);
  }
  const heading = 'There is no display for the tray app, so this is "panelight watch".';
  const notify = readSettings(env).alerts.command.trim() !== '';
  await (await import('./watch')).watch({ heading, notify }, env);
}

/** Runs Electron on this package until it quits. */
export async function runTrayApp(env: NodeJS.ProcessEnv): Promise<void> {
  const app = await (await import('./launch-app')).launchApp(env);
  for (const signal of STOP_SIGNALS) process.on(signal, () => app.stop());
  await app.ended;
}
