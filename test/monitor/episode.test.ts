import { expect, it } from 'vitest';
import { aboutOf, newEpisode, withEdit, withLook } from '../../main/monitor/state/episode';

const failedAt = (since: number) => ({
  state: 'error',
  episode: newEpisode('a', 'error', 'x', since),
});

it('takes back "seen" when the person turns out to have left just before', () => {
  const glimpsed = withLook(failedAt(20_000), { looking: true, inputAt: 0, now: 21_000 });
  expect(glimpsed.episode.seen).toBe(true);
  expect(withLook(glimpsed, { looking: false, inputAt: 0, now: 30_000 }).episode.seen).toBe(false);

  const read = withLook(glimpsed, { looking: false, inputAt: 25_000, now: 26_000 });
  expect(withLook(read, { looking: false, inputAt: 25_000, now: 999_000 }).episode.seen).toBe(true);
});

it('does not let an old dismissal land on a later episode of the same words', () => {
  const edit = { type: 'dismiss', agent: 'a', about: aboutOf(failedAt(0).episode), at: 5000 };
  expect(withEdit(failedAt(0), edit).episode.seen).toBe(true);
  expect(withEdit(failedAt(60_000), edit).episode.seen).toBe(false);
});
