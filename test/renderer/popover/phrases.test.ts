import { expect, test } from 'vitest';
import { timeOfDay } from '../../../renderer/popover/phrases';

test('a time names its weekday unless it is today', () => {
  const time = new Date(2026, 2, 3, 13, 57);
  const weekday = time.toLocaleDateString(undefined, { weekday: 'short' });
  expect(timeOfDay(time.toISOString(), new Date(2026, 2, 2, 14, 30))).toContain(weekday);
  expect(timeOfDay(time.toISOString(), new Date(2026, 2, 3, 0, 5))).not.toContain(weekday);
});
