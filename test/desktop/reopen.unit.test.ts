import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ReopenFilter } from '../../main/desktop/reopen';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

async function reopen(filter: ReopenFilter, meanwhile?: () => void) {
  const answer = filter.isByPerson();
  await vi.advanceTimersByTimeAsync(100);
  meanwhile?.();
  await vi.runAllTimersAsync();
  return answer;
}

it('takes a reopening with no other cause for the person’s', async () => {
  expect(await reopen(new ReopenFilter())).toBe(true);
});

it('ignores one that comes just before the click on a notification', async () => {
  const filter = new ReopenFilter();
  expect(await reopen(filter, () => filter.expectAfter('notification'))).toBe(false);
});

it.each([
  ['notification', 100, false],
  ['notification', 5000, true],
  ['wake', 12_000, false],
  ['wake', 30_000, true],
] as const)('after a %s and %i ms, is by the person: %s', async (cause, ms, expected) => {
  const filter = new ReopenFilter();
  filter.expectAfter(cause);
  vi.advanceTimersByTime(ms);
  expect(await reopen(filter)).toBe(expected);
});
