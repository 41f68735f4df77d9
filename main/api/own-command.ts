import { resolve } from 'node:path';
import { shellQuote } from '../hosts/shell';
import { resource } from './resources';

/** A shell command that runs this copy's CLI, on Node or on the app's own runtime. */
export function ownCommand(env: NodeJS.ProcessEnv): string {
  const places = ['PANELIGHT_HOME', 'TMUX_TMPDIR'].flatMap((name) => {
    const value = env[name];
    return value ? [`${name}=${resolve(value)}`] : [];
  });
  const argv = ['env', 'ELECTRON_RUN_AS_NODE=1', ...places, process.execPath, resource('cli.js')];
  return argv.map(shellQuote).join(' ');
}
