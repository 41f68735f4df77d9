import { expect, it } from 'vitest';
import { resetTime } from '../../main/monitor/evidence/reset-time';

const local = (text: string) => new Date(text).getTime();
const NOW = local('2030-01-07T10:00');

it.each([
  ['3pm', local('2030-01-07T15:00')],
  ['1:57 PM', local('2030-01-07T13:57')],
  ['9:59am', local('2030-01-07T09:59')],
  ['9:30am', local('2030-01-08T09:30')],
  ['Jan 9th, 2030 3:05 PM', local('2030-01-09T15:05')],
  ['in 2 hours 5 minutes', local('2030-01-07T12:05')],
  ['2030-02-01 at 00:00 UTC', Date.parse('2030-02-01T00:00Z')],
  ['Jan 9, 3pm (Asia/Kolkata)', Date.parse('2030-01-09T09:30Z')],
  ['Jan 9, 3pm (America/New_York)', Date.parse('2030-01-09T20:00Z')],
  ['when the moon is full', null],
])('reads "%s"', async (words, time) => {
  expect(await resetTime(words, NOW)).toBe(time);
});
