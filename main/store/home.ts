import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where Panelight keeps its files. */
export interface Home {
  settings: string;
  /** A copy of the last valid settings. */
  goodSettings: string;
  facts: string;
  lock: string;
  inbox: string;
  walk: string;
  /** One lock for each agent that is being acted on. */
  locks: string;
  sockets: string;
  reports: string;
  history: string;
  /** The last text that could not be delivered. */
  unsent: string;
  /** Messages that wait until their agents can take them. */
  held: string;
  /** A note of the last message to each agent, for `wait`. */
  sent: string;
  mergeRequests: string;
  /**
   * The folder for the script that installed hooks run, and for backups of agents' config files.
   */
  hooks: string;
  /** What was typed in the popover and not yet sent. */
  drafts: string;
  /** What was typed in the preferences and not yet saved. */
  unsaved: string;
  electron: string;
  /** This home belongs to a demo, which must not start or change anything real. */
  isDemo: boolean;
}

export const DEMO_PREFIX = 'panelight-demo-';
// A demo is recognised by its path, because a shell can still point at a demo that has ended.
const DEMO_HOME = new RegExp(`/${DEMO_PREFIX}\\w{6}/home$`);

export function homeOf(env: NodeJS.ProcessEnv): Home {
  const usual = envPaths('panelight', { suffix: '' });
  const chosen = env.PANELIGHT_HOME ? resolve(env.PANELIGHT_HOME) : null;
  const state = chosen ?? usual.data;
  return {
    settings: join(chosen ?? usual.config, 'settings.json'),
    goodSettings: join(state, 'last-good-settings.json'),
    facts: join(state, 'facts.json'),
    lock: join(state, 'owner.json'),
    inbox: join(state, 'inbox'),
    locks: join(state, 'turns'),
    sockets: join(state, 'run'),
    walk: join(state, 'walk.json'),
    reports: join(state, 'reports'),
    history: join(state, 'history'),
    unsent: join(state, 'unsent.txt'),
    held: join(state, 'held'),
    sent: join(state, 'sent'),
    mergeRequests: join(state, 'merge-requests.json'),
    hooks: join(state, 'hooks'),
    drafts: join(state, 'drafts.json'),
    unsaved: join(state, 'unsaved-preferences.json'),
    electron: join(state, 'electron'),
    isDemo: DEMO_HOME.test(state),
  };
}

export function refuseInDemo({ isDemo }: Pick<Home, 'isDemo'>, what: string): void {
  if (isDemo) throw new Error(`The demo only plays recordings. Exit it to ${what}.`);
}
