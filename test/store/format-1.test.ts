// What the first release stored must open whole in every later one. These files never change.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { MergeRequestCache } from '../../main/repos/merge-request-cache';
import { FactsFile } from '../../main/store/facts-file';
import { History } from '../../main/store/history';
import { homeOf } from '../../main/store/home';
import { Inbox } from '../../main/store/inbox';
import { OwnerLock } from '../../main/store/owner-lock';
import { Reports } from '../../main/store/reports';
import { SettingsFile } from '../../main/store/settings-file';
import { loadSetup } from '../../main/store/setup-file';
import { loadWalk } from '../../main/store/walk-file';
import { ROOT } from '../support/stage';
import { useStage } from '../support/use-stage';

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
  expect(new History(home.history).clearedAt).toBe(1798213600000);
});

it('opens an edit that waits in the inbox', () => {
  expect(new Inbox(home.inbox).take()).toMatchObject([{ type: 'snooze', until: 1798217253903 }]);
});

it('opens a report, the set-up and a walk', () => {
  expect(new Reports(home.reports).all()).toMatchObject([
    stored(join(home.reports, '7c88b95667.json')),
  ]);
  expect(loadSetup(home)).toEqual({ version: 1, welcomed: true, loginItem: true });
  expect(loadWalk(home.walk)).toEqual(stored(home.walk));
});

it('opens what the forge last said', () => {
  const requests = new MergeRequestCache(home.mergeRequests, () => 1798213653903);
  const place = { tools: { host: { name: 'local' } }, folder: '/home/dev/shop' };
  expect(requests.known({ ...place, branch: 'fix/rounding' })).toMatchObject({ number: 12 });
});

it('yields to an owner of that release', async () => {
  const lock = join(useStage().dir, 'owner.json');
  copyFileSync(home.lock, lock);
  const processes = { startOf: async () => stored(lock).started };
  expect(await new OwnerLock(lock, 'watch', processes).claim()).toBe(false);
});
