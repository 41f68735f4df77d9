import { expect, it } from 'vitest';
import { findTarget, type Target } from '../../main/actions/target';
import { EMPTY_BOARD, type Agent } from '../../main/model/board';

function agent(id: string, name: string, at: string | null, more: Partial<Agent> = {}): Agent {
  const [session, window, paneIndex] = at?.split(/[:.]/) ?? [];
  const tmux = at && {
    session,
    window: Number(window),
    paneIndex: Number(paneIndex),
    pane: `%${id}`,
  };
  return { id, name, tmux, project: '/git/shop', state: 'idle', closedAt: null, ...more } as Agent;
}

const CLOSED = { state: 'closed', closedAt: '2026-01-01T00:00:00Z' } as const;
const AGENTS = [
  agent('1', 'checkout', 'work:0.0'),
  agent('2', 'check', 'work:0.1'),
  agent('3', 'docs', 'api:4.0'),
  agent('4', 'api', null),
  agent('5', 'docs', null, CLOSED),
  agent('6', '%9', null),
  agent('7', 'work:0.0', null),
  agent('8', 'docs', null, { project: '/git/site' }),
  agent('0', 'Add gift wrap', 'wrap:0.0', CLOSED),
];
const LIST = {
  cardOf: () => undefined,
  inPane(id: string) {
    const { tmux, closedAt } = AGENTS.find((one) => one.id === id);
    const places = [{ sessionName: tmux?.session, windowIndex: tmux?.window }];
    return tmux && !closedAt ? { agent: { pane: { places } } } : undefined;
  },
};

it.each<[string, string, Partial<Target>, string[]]>([
  ['a name as status prints it', 'shop/checkout', {}, ['1']],
  ['a name that status has cut short', 'shop/checko…', {}, ['1']],
  ['all whose locations status cuts to the same', 'work:0…', {}, ['1', '2']],
  ['a bare name', 'checkout', {}, ['1']],
  ['a pane before a name', 'work:0.0', {}, ['1']],
  ['all the agents of a window', 'work:0', {}, ['1', '2']],
  ['a session before a name', 'api', {}, ['3']],
  ['a running agent before a closed one', 'shop/docs', {}, ['3']],
  ['the closed one where that is preferred', 'shop/docs', { prefersClosed: true }, ['5']],
  ['a closed one by the session that ended with it', 'wrap', {}, ['0']],
  ['all that share a name', 'docs', {}, ['3', '8']],
  ['no start of a name by default', 'checko', {}, []],
  ['the start of a name where allowed', 'checko', { allowsPrefix: true }, ['1']],
  ['a whole name before a start', 'check', { allowsPrefix: true }, ['2']],
  ['no name that poses as a pane id', '%9', { allowsPrefix: true }, []],
  ['nothing for an empty target', '', { allowsPrefix: true }, []],
])('finds %s', (_, target, options, ids) => {
  const found = findTarget(
    { target, ...options },
    { ...EMPTY_BOARD, agents: AGENTS },
    LIST as never,
  );
  expect(found.map(({ id }) => id)).toEqual(ids);
});
