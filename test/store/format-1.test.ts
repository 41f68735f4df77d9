// What the first release stored must open whole in every later one. These files never change.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FactsFile } from '../../main/store/facts-file';
import { History } from '../../main/store/history';
import { homeOf } from '../../main/store/home';
import { Inbox } from '../../main/store/inbox';
import { SettingsFile } from '../../main/store/settings-file';
import { ROOT } from '../support/stage';

const home = homeOf({ PANELIGHT_HOME: join(ROOT, 'test/fixtures/format-1') });
const stored = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

it('opens the settings', () => {
  expect(new SettingsFile(home.settings)).toMatchObject({
    fault: null,
    settings: stored(home.settings),
  });
});

it('opens the facts, with their labels and closed agents', () => {
  expect(new FactsFile(home.facts).load()).toMatchObject(stored(home.facts));
});

it('opens the history', () => {
  expect(new History(home.history).since(0).map(({ name, state }) => `${name} ${state}`)).toEqual([
    'Rounding fix working',
    'auth working',
    'Rounding fix blocked',
  ]);
});

it('opens an edit that waits in the inbox', () => {
  expect(new Inbox(home.inbox).take()).toMatchObject([{ type: 'snooze', until: 1798217253903 }]);
});
