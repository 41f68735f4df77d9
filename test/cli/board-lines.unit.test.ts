import { expect, it } from 'vitest';
import { boardLines } from '../../main/cli/board-lines';
import { EMPTY_BOARD } from '../../main/model/board';

it.each([
  [{ used: 60_000, limit: 200_000 }, undefined],
  [{ used: 171_400, limit: 200_000 }, '171k of 200k'],
  [{ used: 900_000, limit: 1_048_576 }, '900k of 1M'],
  [{ used: 150_000, limit: null }, '150k tokens'],
])('shows the context %j as %s', (context, text) => {
  const since = '2030-01-01T00:00:00Z';
  const agent = {
    id: 'a',
    name: 'a',
    kind: 'claude',
    state: 'idle',
    project: null,
    since,
    context,
  };
  const board = { ...EMPTY_BOARD, agents: [agent] } as never;
  const [, line] = boardLines(board, { colour: false, columns: Infinity }, 0);
  expect(/\[context (.*)\]/.exec(line)?.[1]).toBe(text);
});
