import { delimiter } from 'node:path';

/** The settings for Electron's download are still needed. */
const SET_BY_NPM = /^(?:npm_(?!config_electron)\w+|INIT_CWD|NODE|COLOR)$/;
const LAST_OF_NPM = /node-gyp-bin$/;

/**
 * Takes back what `npm start` adds to the environment. Agents and tmux servers that Panelight
 * starts would inherit it, and run this project's `tsc` in place of their own.
 * @param {NodeJS.ProcessEnv} env
 */
export function undoNpm(env) {
  if (env.npm_lifecycle_event === undefined) return;
  env.PWD = env.INIT_CWD ?? env.PWD;
  for (const name of Object.keys(env)) if (SET_BY_NPM.test(name)) delete env[name];
  // npm's default, which would give tmux and zsh the keys of vi.
  if (env.EDITOR === 'vi') delete env.EDITOR;
  const folders = env.PATH?.split(delimiter) ?? [];
  env.PATH = folders.slice(folders.findIndex((one) => LAST_OF_NPM.test(one)) + 1).join(delimiter);
}
