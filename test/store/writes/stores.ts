// Each thing that Panelight stores: how a value is written, and how it is read back.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { keepUnsent } from '../../../main/store/unsent';
import { saveSettings } from '../../../main/desktop/save-settings';
import { NO_FACTS } from '../../../main/model/facts';
import { setLoginFile } from '../../../main/api/login-file';
import { Hooks } from '../../../main/actions/hooks';
import { FactsFile } from '../../../main/store/facts-file';
import { History } from '../../../main/store/history';
import { homeOf } from '../../../main/store/home';
import { Inbox } from '../../../main/store/inbox';
import { readJson, writeJson } from '../../../main/store/json-file';
import { OwnerLock } from '../../../main/store/owner-lock';
import { Reports } from '../../../main/store/reports';
import { SettingsFile } from '../../../main/store/settings-file';
import { loadSetup, saveSetup } from '../../../main/store/setup-file';
import { loadWalk, saveWalk } from '../../../main/store/walk-file';

/** Each is longer than the one block that a nearly full disk has left. */
export const [OLD, NEW] = ['old', 'new'].map((word) => word.repeat(300));

export function storesIn(dir: string) {
  const home = homeOf({ PANELIGHT_HOME: join(dir, 'state') });
  const hooks = new Hooks('claude', { env: {}, home: dir }, home.hooks);
  const loginItem = join(dir, 'autostart/entry');
  const [history, reports] = [new History(home.history), new Reports(home.reports)];
  const spell = { id: 'a', conversation: null, kind: 'claude', host: 'local', project: null };
  const rest = { child: false, parent: null, state: 'working', from: 1, to: 2 };
  const walk = { version: 1, origin: { seat: null, window: null }, visited: [], lastStepAt: 0 };
  const text = (path: string) => readFileSync(path, 'utf8');
  const flag = (on: boolean) => (on ? NEW : OLD);

  return {
    facts: {
      write(value) {
        const told = { [value]: { at: 1, reminded: false, reset: false } };
        new FactsFile(home.facts).save({ ...NO_FACTS, ledger: { ...NO_FACTS.ledger, told } });
      },
      read: () => Object.keys(new FactsFile(home.facts).load().ledger.told)[0],
    },
    settings: {
      write(tmuxPath) {
        const file = new SettingsFile(home.settings);
        return saveSettings(file, { tmuxPath });
      },
      read: () => new SettingsFile(home.settings).settings.tmuxPath,
    },
    lock: {
      write: (value) =>
        new OwnerLock(home.lock, value === OLD ? 'watch' : 'app', {
          startOf: async () => value,
        }).claim(),
      read: () => readJson(home.lock).started,
    },
    inbox: {
      write: (agent) => new Inbox(home.inbox).post({ type: 'forget', agent }),
      read: () => new Inbox(home.inbox).take().at(-1).agent,
    },
    report: {
      write: (reason) => reports.post({ agent: 'a', state: 'idle', reason }),
      read: () => reports.all()[0].reason,
    },
    history: {
      write: (name) => history.append([{ ...spell, ...rest, name }], 0),
      read: () => history.since(0).at(-1).name,
    },
    walk: {
      write: (lastPane) => saveWalk(home.walk, { ...walk, lastPane }),
      read: () => loadWalk(home.walk).lastPane,
    },
    setup: {
      write: (value) => saveSetup(home, { welcomed: true, loginItem: value === NEW }),
      read: () => loadSetup(home).welcomed && flag(loadSetup(home).loginItem),
    },
    'merge requests': {
      write: (value) => writeJson(home.mergeRequests, { value }),
      read: () => readJson(home.mergeRequests).value,
    },
    'unsent text': { write: (value) => keepUnsent(home, value), read: () => text(home.unsent) },
    'login item': {
      write: (value) => setLoginFile({ path: loginItem, text: value }, true),
      read: () => text(loginItem),
    },
    "an agent's settings, as hooks go in": {
      write(value) {
        if (value === OLD) writeJson(join(dir, '.claude/settings.json'), { model: OLD.slice(800) });
        else hooks.change('install', hooks.preview('install').basis);
      },
      read: () => readJson(hooks.status().file).model && flag(hooks.status().installed),
    },
  };
}
