import { expect, test, vi } from 'vitest';
import { replyTo } from '../../main/cli/wait';

vi.mock('node:timers/promises', () => ({ setTimeout: () => Promise.resolve() }));

function print(text: string, end: string, nextTurn = 'timeout') {
  const agent = { id: 'a', state: 'idle' } as never;
  const call = (name, { states }) =>
    Promise.resolve(
      {
        wait: { status: states ? nextTurn : 'reached', agent },
        getLastReply: { text, complete: true },
        getTurnEnd: end,
      }[name],
    );
  return replyTo(call as never, agent, 'Old').then(
    (reply) => reply.text,
    (error: Error) => error.message,
  );
}

test.each([
  ['Old', 'replied', /^Old$/],
  ['New', 'silent', /^New$/],
  ['Old', 'silent', /No reply came/],
  ['Old', 'interrupted', /was interrupted/],
  ['Half of it', 'interrupted', /was interrupted/],
])('after "Old", --print with "%s" and a turn that ends %s gives %s', async (text, end, result) => {
  expect(await print(text, end)).toMatch(result);
});

test('--print fails if another turn has begun when it has read the reply', async () => {
  expect(await print('New', 'replied', 'reached')).toContain('another message');
});

test.each([
  ['ours ours ours', /^New$/],
  ['before ours ours', /^New$/],
  ['ours ours theirs', /another message/],
  ['ours theirs', /another message/],
  ['before before ours', /another message/],
])(
  '--print with the prompts "%s" at rest, at work and at rest gives %s',
  async (prompts, result) => {
    const waits = prompts
      .split(' ')
      .map((lastPromptAt) => ({ status: 'reached', agent: { state: 'idle', lastPromptAt } }));
    const answers = () => ({
      getLastReply: { text: waits.length > 0 ? 'Old' : 'New', complete: true },
      getTurnEnd: 'replied',
    });
    const call = async (name) =>
      name === 'wait' ? (waits.shift() ?? { status: 'timeout' }) : answers()[name];
    const reply = replyTo(call, { lastPromptAt: 'before' }, 'Old');
    expect(await reply.then(({ text }) => text, String)).toMatch(result);
  },
);
