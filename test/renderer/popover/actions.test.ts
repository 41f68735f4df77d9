import { expect, test } from 'vitest';
import { agentActions } from '../../../renderer/popover/actions';
import { agent, ago } from '../support/views';

const gone = { state: 'closed', closedAt: ago(60) };

test.each([
  [{ state: 'blocked' }, true, 'jump details snooze setMuted restart stop'],
  [{ state: 'error' }, true, 'jump message details dismiss snooze setMuted restart stop'],
  [{ state: 'error', seen: true }, false, 'jump message details markUnseen setMuted restart stop'],
  [
    { state: 'blocked', snoozedUntil: ago(-60) },
    false,
    'jump details markUnseen setMuted restart stop',
  ],
  [{ state: 'idle' }, false, 'jump message details markUnseen setMuted restart stop'],
  [{ state: 'idle', muted: true }, false, 'jump message details setMuted restart stop'],
  [{ state: 'working' }, false, 'jump message details setMuted restart stop'],
  [{ state: 'working', headless: true, tmux: null }, false, 'details setMuted'],
  [gone, false, 'forget details'],
  [{ ...gone, resumable: true }, false, 'resume forget details'],
  [
    { ...gone, state: 'error', resumable: true },
    true,
    'resume forget details dismiss snooze setMuted',
  ],
])('an agent that is %j (queued: %j) offers %j', (changes, queued, expected) => {
  const names = agentActions(agent('shop/a', changes), queued).map(
    (action) => action.name ?? action.place.page,
  );
  expect([...new Set(names)].join(' ')).toBe(expected);
});
