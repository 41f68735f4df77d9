import { expect, test } from 'vitest';
import { scaleOf } from '../../../renderer/popover/timeline/scale';
import { lane, timeline } from '../support/replies';

test.each([
  ['09:10', '14:10', '08:00 10:00 12:00 14:00 16:00'],
  ['09:01', '09:02', '09:00 09:05'],
  ['09:00', '09:00', '09:00 09:05'],
  ['00:00', '23:59', '00:00 06:00 12:00 18:00 00:00'],
])('work from %s to %s is drawn over %s', (from, to, expected) => {
  const { ticks, percentOf } = scaleOf(timeline([lane('a', [['working', from, to]])]));
  expect(ticks.map((tick) => new Date(tick).toISOString().slice(11, 16)).join(' ')).toBe(expected);
  expect([percentOf(ticks[0]), percentOf(ticks.at(-1))]).toEqual([0, 100]);
});
