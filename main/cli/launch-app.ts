// Starts the tray app as its system needs, and stops it again.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resource } from '../api/resources';
import { currentPlatform } from '../platform';
import { electronFlags, ensureElectron, ownBundle } from './electron-runtime';
import { openBundle, type RunningApp } from './open-bundle';

/** `args` reach the app's command line. */
export async function launchApp(env: NodeJS.ProcessEnv, args: string[] = []): Promise<RunningApp> {
  const electron = process.versions.electron
    ? process.execPath
    : await ensureElectron(console.error);
  const bundle = await ownBundle(electron, console.error);
  if (bundle) return openBundle(bundle, args, env);

  const app = spawn(electron, [...electronFlags(), resource('..'), ...args], {
    env,
    stdio: ['ignore', 'inherit', 'inherit'],
    // Ctrl-C must reach it once only: a second signal would end it before it has cleaned up.
    detached: currentPlatform.hasProcessGroups,
  });
  const ended = once(app, 'exit').then(([status, signal]) => {
    if (status === 0 || app.killed) return;
    throw new Error(`The app ended with ${signal ?? `status ${status}`}.`);
  });
  return { ended, stop: () => void (app.killed || app.kill('SIGTERM')) };
}
