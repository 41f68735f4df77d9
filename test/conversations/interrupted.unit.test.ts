import { expect, test } from 'vitest';
import { outlived } from '../../main/monitor/state/closed-agents';

const card = (changes: object) =>
  ({ conversation: 'c', record: 'c.jsonl', place: null, outside: 'none', ...changes }) as never;
const inPane = { card: card({ place: {} }), since: 1, episode: null, interrupted: true } as never;

test("a child that outlives a killed server does not take its agent's row", () => {
  const child = { card: card({}), since: 2, episode: null, interrupted: false } as never;
  expect(outlived(new Map([['agent', inPane]]), [card({})], 24, 3)).toEqual([]);
  expect(outlived(new Map(Object.entries({ inPane, child })), [], 24, 3)).toEqual(['child']);
});

test('an interrupted row goes once its conversation is opened in a terminal', () => {
  const reopened = card({ outside: 'terminal' });
  expect(outlived(new Map([['agent', inPane]]), [reopened], 24, 3)).toEqual(['agent']);
});

test('an interrupted row stays until the offer is declined, unless closed rows are not kept', () => {
  const week = 7 * 24 * 3_600_000;
  const declined = { ...(inPane as object), interrupted: false } as never;
  expect(outlived(new Map([['agent', inPane]]), [], 24, week)).toEqual([]);
  expect(outlived(new Map([['agent', declined]]), [], 24, week)).toEqual(['agent']);
  expect(outlived(new Map([['agent', inPane]]), [], 0, week)).toEqual(['agent']);
});
