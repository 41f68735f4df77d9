import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resource } from '../api/resources';
import { currentPlatform } from '../platform';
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
  const { electronFlags, ensureElectron } = await import('./electron-runtime');
  const electron = process.versions.electron
    ? process.execPath
    : await ensureElectron(console.error);
  const app = spawn(electron, [...electronFlags(), resource('..')], {
    env,
    stdio: ['ignore', 'inherit', 'inherit'],
    // Ctrl-C must reach it once only: a second signal would end it before it has cleaned up.
    detached: currentPlatform.hasProcessGroups,
  });
  for (const signal of STOP_SIGNALS) process.on(signal, () => app.killed || app.kill('SIGTERM'));
  const [status, signal] = (await once(app, 'exit')) as [number | null, string | null];
  if (status !== 0 && !app.killed)
    throw new Error(`The app ended with ${signal ?? `status ${status}`}.`);
}
