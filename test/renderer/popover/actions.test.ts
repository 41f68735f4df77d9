import { expect, test } from 'vitest';
import { agentActions } from '../../../renderer/popover/actions';
import { agent, ago } from '../support/views';

test.each([
  [{ state: 'blocked' }, true, ['jump', 'snooze', 'setMuted']],
  [{ state: 'error' }, true, ['jump', 'dismiss', 'snooze', 'setMuted']],
  [{ state: 'error', seen: true }, false, ['jump', 'markUnseen', 'setMuted']],
  [{ state: 'blocked', snoozedUntil: ago(-60) }, false, ['jump', 'markUnseen', 'setMuted']],
  [{ state: 'idle' }, false, ['jump', 'markUnseen', 'setMuted']],
  [{ state: 'idle', muted: true }, false, ['jump', 'setMuted']],
  [{ state: 'working' }, false, ['jump', 'setMuted']],
  [{ state: 'closed' }, false, []],
])('an agent that is %j (queued: %j) offers %j', (changes, queued, expected) => {
  const names = agentActions(agent('shop/a', changes), queued).map(({ name }) => name);
  expect([...new Set(names)]).toEqual(expected);
});
