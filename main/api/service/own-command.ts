import { resolve } from 'node:path';
import { shellQuote } from '../../hosts/shell';
import { resource } from '../resources';

/** A shell command that runs `focus` with this copy's CLI, on Node or on the app's own runtime. */
export function focusCommand(env: NodeJS.ProcessEnv, hosts: string[]): string {
  const places = ['PANELIGHT_HOME', 'TMUX_TMPDIR'].flatMap((name) => {
    const value = env[name];
    return value ? [`${name}=${resolve(value)}`] : [];
  });
  const argv = ['env', 'ELECTRON_RUN_AS_NODE=1', ...places, process.execPath, resource('cli.js')];
  const flags = hosts.flatMap((host) => ['--host', host]);
  return [...argv, 'focus', ...flags].map(shellQuote).join(' ');
}
