// Builds the parts that the app, `watch` and a one-off command all have. Only the wiring sees them
// together: everything else is given the few that it uses.
import type { LocalHost } from '../hosts/host';
import { localHost } from '../hosts/local';
import type { Board, Problem } from '../model/board';
import { Monitor } from '../monitor/monitor';
import type { Desktop } from '../monitor/state/in-view';
import type { Platform } from '../platform';
import { MergeRequestCache } from '../repos/merge-request-cache';
import { HeldMessages } from '../store/held-messages';
import { History } from '../store/history';
import { homeOf, type Home } from '../store/home';
import { Reports } from '../store/reports';
import { SettingsFile } from '../store/settings-file';
import { plainDesktop } from './plain-desktop';
import { SavedState } from './saved-state';

export interface CoreOptions {
  env: NodeJS.ProcessEnv;
  desktop?: Desktop;
  /** For a command that reads once and exits. */
  isOneOff?: boolean;
  /** SSH hosts to watch besides those in the settings. */
  extraHosts?: () => string[];
  now?: () => number;
  platform?: Platform;
}

export interface Core {
  home: Home;
  local: LocalHost;
  desktop: Desktop;
  now: () => number;
  settingsFile: SettingsFile;
  reports: Reports;
  history: History;
  mergeRequests: MergeRequestCache;
  held: HeldMessages;
  monitor: Monitor;
  saved: SavedState;
  /** The first board: all that is remembered, and all that runs. See `Monitor.readAll`. */
  catchUp: (waitForHosts?: () => number) => Promise<Board>;
  updateBoard: (problems?: Omit<Problem, 'host'>[]) => Board;
}

export function createCore(options: CoreOptions): Core {
  const { env, desktop = plainDesktop(env), now = Date.now } = options;
  const home = homeOf(env);
  const local = localHost(env, options.platform);
  const settingsFile = new SettingsFile(home.settings, home.goodSettings);
  const reports = new Reports(home.reports);
  const mergeRequests = new MergeRequestCache(home.mergeRequests);
  const held = new HeldMessages(home.held);
  const monitor = new Monitor({
    ...{ local, desktop, reports, mergeRequests, held, now },
    settings: () => settingsFile.settings,
    areSettingsKnown: () => settingsFile.known,
    extraHosts: options.extraHosts ?? (() => []),
    isOneOff: options.isOneOff ?? false,
  });
  const saved = new SavedState(home, monitor.agents, now);

  const updateBoard: Core['updateBoard'] = (problems = []) => {
    const ofFiles = [settingsFile.problem, saved.problem].flatMap((one) =>
      one === null || problems.some(({ code }) => code === one.code) ? [] : one,
    );
    return monitor.updateBoard([...ofFiles, ...problems]);
  };
  const usualWait = options.isOneOff ? () => Infinity : undefined;
  const catchUp: Core['catchUp'] = async (waitForHosts) => {
    await saved.restore(() => monitor.readAll(waitForHosts ?? usualWait));
    return updateBoard();
  };
  const history = new History(home.history);
  return {
    ...{ home, local, desktop, now, settingsFile, reports, history, mergeRequests },
    ...{ held, monitor, saved, catchUp, updateBoard },
  };
}
