import { expect, test } from 'vitest';
import {
  countHeldBack,
  countStates,
  filterLayout,
  groupRows,
  holdLayout,
  layoutOf,
} from '../../../renderer/popover/layout';
import { tildePath } from '../../../renderer/shared/paths';
import { agent, board, MORNING, MORNING_QUEUE } from '../support/views';

const ids = (entries) => entries.map((entry) => entry.agent.id);
const morning = layoutOf(board(MORNING, MORNING_QUEUE));
const nobody = new Set<string>();

test.each([
  ['SHOP', ['checkout', 'docs']],
  ['codex tests', ['migrate']],
  ['failed', ['auth']],
  ['cafe', ['docs']],
  ['api:1', ['auth', 'migrate']],
  ['anthropic', ['checkout', 'docs']],
  ['  ', ['auth', 'migrate', 'checkout', 'docs']],
  ['.*', []],
])('the filter %j keeps %j', (filter, expected) => {
  const label = (kind) => (kind === 'claude' ? 'Anthropic' : kind);
  expect(ids(filterLayout(morning, filter, label).rows)).toEqual(expected);
});

test('a held layout keeps its places and shows fresh facts', () => {
  const later = board(
    [
      agent('new/one', { state: 'blocked' }),
      agent('shop/checkout', { state: 'working' }),
      MORNING[0],
    ],
    ['one', 'auth'],
  );
  const held = holdLayout(holdLayout(morning, later, nobody), later, nobody);
  expect(ids(held.needs)).toEqual(['checkout', 'auth']);
  expect(held.needs.map(({ was }) => was?.state)).toEqual(['blocked', undefined]);
  expect(ids(held.rows)).toEqual(ids(morning.rows));
  expect(held.rows.map((row) => row.agent.state)).toEqual(['error', 'closed', 'working', 'closed']);
  expect(countHeldBack(held, later)).toBe(1);
});

test('the need of an agent that the person handled comes and goes while the order is held', () => {
  const held = holdLayout(morning, board(MORNING, ['docs', 'checkout']), new Set(['auth', 'docs']));
  expect(ids(held.needs)).toEqual(['checkout', 'docs']);
});

test('projects of one name stay apart, by their folder and by their host', () => {
  const { rows } = layoutOf(
    board([
      agent('api/a'),
      agent('api/d'),
      agent('api/c', { group: { name: 'api', path: '/srv/api' } }),
      agent('api/e', { host: 'buildbox' }),
    ]),
  );
  expect(groupRows(rows).map((group) => ids(group.rows))).toEqual([['a', 'd'], ['c'], ['e']]);
});

test('a row that the person had forgotten goes while the order is held', () => {
  const held = holdLayout(morning, board(MORNING.slice(0, 2)), new Set(['docs']));
  expect(ids(held.rows)).toEqual(['auth', 'migrate', 'checkout']);
});

test('the filter also reads the host and the branch', () => {
  const layout = layoutOf(
    board([agent('a/far', { host: 'buildbox' }), agent('a/near', { branch: 'fix/login' })]),
  );
  expect(ids(filterLayout(layout, '@build', String).rows)).toEqual(['far']);
  expect(ids(filterLayout(layout, 'fix/', String).rows)).toEqual(['near']);
});

test('badges count each state, worst first', () => {
  expect(countStates([...morning.rows, ...morning.needs])).toEqual([
    { state: 'blocked', count: 2 },
    { state: 'error', count: 2 },
    { state: 'working', count: 1 },
    { state: 'idle', count: 1 },
  ]);
});

test('only a path inside the home folder gets a tilde', () => {
  expect(tildePath('/home/dev/api', '/home/dev')).toBe('~/api');
  expect(tildePath('/home/devon/api', '/home/dev')).toBe('/home/devon/api');
  expect(tildePath('/srv', '/')).toBe('/srv');
});
