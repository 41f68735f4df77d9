import { expect, it } from 'vitest';
import { frontClient, isLooking } from '../../main/monitor/state/in-view';

const NOW = 1_000_000_000;
const pane = { active: true, windowZoomed: false, places: [{ sessionId: '$1', current: true }] };
const HERE = { idleMs: 2000, locked: false };

function looking({ front = 'client', typedAgo = 20, presence = HERE, ...changes } = {}) {
  const client = { sessionId: '$1', activity: NOW / 1000 - typedAgo };
  const episode = { pane: { ...pane, ...changes }, since: NOW - 10_000 };
  return isLooking(episode, client, front === 'client' ? client : front, presence, NOW);
}

it.each([
  ['in front of a person', {}],
  ['in a split that is not the active one', { active: false }],
  ['typed in since it began, whatever is in front here', { front: 'none', typedAgo: 1 }],
  ['typed in lately on a machine with no desktop', { front: 'no-desktop' }],
])('counts a pane %s as looked at', (_, situation) => {
  expect(looking(situation)).toBe(true);
});

it.each([
  ['behind a zoom', { active: false, windowZoomed: true, typedAgo: 1 }],
  ['in another window', { places: [{ sessionId: '$1', current: false }], typedAgo: 1 }],
  ['behind another application', { front: 'none' }],
  ['where what is in front cannot be told', { front: 'unknown' }],
  ['behind a lock screen', { presence: { idleMs: 0, locked: true } }],
  ['in front of an empty chair', { presence: { idleMs: 120_000, locked: false }, typedAgo: 120 }],
  ['attached but left, on a machine with no desktop', { front: 'no-desktop', typedAgo: 120 }],
])('does not count a pane %s', (_, situation) => {
  expect(looking(situation)).toBe(false);
});

it('takes a login to a host for its tmux client only if there is no other login', async () => {
  const client = { pid: 7 };
  const desktop = { terminals: async () => ({ frontmost: async (ends) => ends.at(-1) }) };
  const frontWith = (...pids) =>
    frontClient([client], desktop, { terminalsOf: async () => pids.map((pid) => ({ pid })) });
  expect([await frontWith(1), await frontWith(1, 2)]).toEqual([client, 'unknown']);
});
