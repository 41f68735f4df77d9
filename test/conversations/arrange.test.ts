import { expect, it } from 'vitest';
import { isCacheExpired, groupsOf } from '../../main/model/groups';
import { arrange } from '../../main/monitor/board/row-order';

const at = (minute: number) => new Date(minute * 60_000).toISOString();
const agent = (id: string, more = {}) => ({
  ...{ id, host: 'local', project: '/a/shop', repository: null, tmux: null },
  ...{ parent: null, subagents: 0, closedAt: null, lastPromptAt: null },
  ...more,
});
const outline = (agents, ancestors = {}, by = 'project') =>
  groupsOf(arrange(agents, (id) => ancestors[id] ?? [], by)).map(
    ({ name, agents: rows }) =>
      `${name}: ${rows.map(({ id, parent }) => (parent ? `${parent}>${id}` : id)).join(' ')}`,
  );

it('orders projects by path with worktrees together, and rows by last prompt', () => {
  const agents = [
    agent('gone', { closedAt: at(9), lastPromptAt: at(8) }),
    agent('never'),
    agent('old', { lastPromptAt: at(1), state: 'blocked' }),
    agent('tree', { lastPromptAt: at(2), project: '/z/fix', repository: '/a/shop' }),
    agent('api', { project: '/b/api' }),
    agent('dead', { project: '/a/ads', closedAt: at(9) }),
  ];
  expect(outline(agents)).toEqual(['shop: tree old never gone', 'api: api', 'ads: dead']);
});

it("keeps grandchildren at one indent, in the parent's group and count", () => {
  const agents = [agent('c', { project: '/tmp' }), agent('b'), agent('a', { subagents: 1 })];
  const ancestors = { b: ['a'], c: ['b', 'a'] };
  expect(outline(agents, ancestors)).toEqual(['shop: a a>b a>c']);
  expect(arrange(agents, (id) => ancestors[id] ?? [], 'project')[0].subagents).toBe(3);
});

it('raises an orphan to the top level', () => {
  const agents = [agent('a', { closedAt: at(1) }), agent('b'), agent('c')];
  expect(outline(agents, { b: ['a'], c: ['forgotten'] })).toEqual(['shop: b c a']);
});

it('groups by tmux session on request', () => {
  const agents = [agent('a', { tmux: { session: 'work' } }), agent('b'), agent('c')];
  expect(outline(agents, { b: ['a'] }, 'session')).toEqual(['Outside tmux: c', 'work: a a>b']);
});

it('shows the cache as lapsed from its last minute on', () => {
  const row = agent('a', { lastPromptAt: at(0) });
  const lapsed = [
    isCacheExpired(row, 60, 3_599_999),
    isCacheExpired(row, 60, 3_600_000),
    isCacheExpired(row, 0, 9e9),
  ];
  expect(lapsed).toEqual([false, true, false]);
});
