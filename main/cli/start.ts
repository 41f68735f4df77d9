import { readSettings } from '../store/settings-file';
import { hasDisplay } from './has-display';
import { STOP_SIGNALS } from './signals';

export async function start(env: NodeJS.ProcessEnv): Promise<void> {
  if (hasDisplay(env)) return runTrayApp(env);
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
