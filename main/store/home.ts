import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where Panelight keeps its files. */
export interface Home {
  settings: string;
  facts: string;
  lock: string;
  inbox: string;
  walk: string;
  turns: string;
  reports: string;
  history: string;
  /** The last text that could not be delivered. */
  unsent: string;
  mergeRequests: string;
  /** The script that installed hooks run, and the backups of the files that they are in. */
  hooks: string;
  electron: string;
}

export function homeOf(env: NodeJS.ProcessEnv): Home {
  const usual = envPaths('panelight', { suffix: '' });
  const chosen = env.PANELIGHT_HOME ? resolve(env.PANELIGHT_HOME) : null;
  const state = chosen ?? usual.data;
  return {
    settings: join(chosen ?? usual.config, 'settings.json'),
    facts: join(state, 'facts.json'),
    lock: join(state, 'owner.json'),
    inbox: join(state, 'inbox'),
    turns: join(state, 'turns'),
    walk: join(state, 'walk.json'),
    reports: join(state, 'reports'),
    history: join(state, 'history'),
    unsent: join(state, 'unsent.txt'),
    mergeRequests: join(state, 'merge-requests.json'),
    hooks: join(state, 'hooks'),
    electron: join(state, 'electron'),
  };
}
