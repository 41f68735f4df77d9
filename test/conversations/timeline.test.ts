import { appendFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { buildTimeline } from '../../main/monitor/board/timeline';
import { History } from '../../main/store/history';
import { useStage } from '../support/use-stage';

const DAY = 86_400_000;
const spell = (id, state, from, to, more = {}) => ({
  ...{ id, state, from, to, kind: 'claude', name: id, host: 'local' },
  ...{ conversation: null, project: null, child: false, parent: null, ...more },
});
const chart = (spells, notBefore = 0) =>
  buildTimeline(spells, [100, 200], { now: 200, notBefore, recording: true });

it('cuts spells to the day, and counts overlapping time once', () => {
  const day = chart([
    spell('a', 'working', 50, 120),
    spell('a', 'blocked', 120, 150),
    spell('a', 'blocked', 120, 160),
    spell('b', 'blocked', 190, 260),
  ]);
  expect(day).toMatchObject({ workingMs: 20, waitingMs: 50 });
  expect(day.lanes[0].spells).toHaveLength(2);
});

it("gives a resumed conversation one lane, with its child's next", () => {
  const { lanes } = chart([
    spell('a', 'working', 100, 110, { conversation: 'x' }),
    spell('other', 'working', 105, 110),
    spell('again', 'working', 120, 150, { conversation: 'x' }),
    spell('kid', 'working', 130, 140, { child: true, parent: 'again' }),
  ]);
  expect(lanes.map(({ id }) => id)).toEqual(['again', 'kid', 'other']);
});

it('shows nothing from before the history was cleared', () => {
  expect(chart([spell('a', 'blocked', 100, 200)], 180).waitingMs).toBe(20);
});

it('keeps a private week of history, which a cut line does not spoil', () => {
  const folder = join(useStage().dir, 'history');
  const history = new History(folder);
  history.append([spell('old', 'working', 1, 2)], DAY);
  history.append([spell('a', 'working', 1, 2)], 9 * DAY);
  history.prune(9 * DAY);
  const [file] = readdirSync(folder).map((name) => join(folder, name));
  appendFileSync(file, '\n{"version":1,"id');
  history.append([spell('b', 'working', 1, 2)], 9 * DAY);
  expect(history.since(0).map(({ id }) => id)).toEqual(['a', 'b']);
  expect([statSync(folder).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
  history.clear(10 * DAY);
  expect(history.since(0)).toEqual([]);
});

it('records no more on a day that has filled 4 MB, and goes on the next', () => {
  const history = new History(join(useStage().dir, 'history'));
  history.append([spell('big', 'working', 1, 2, { name: 'x'.repeat(4 * 2 ** 20) })], DAY);
  history.append([spell('same day', 'working', 1, 2)], DAY);
  history.append([spell('next day', 'working', 1, 2)], 2 * DAY);
  expect(history.since(0).map(({ id }) => id)).toEqual(['big', 'next day']);
});
