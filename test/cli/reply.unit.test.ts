import { expect, test, vi } from 'vitest';
import { replyTo } from '../../main/cli/wait';

vi.mock('node:timers/promises', () => ({ setTimeout: () => Promise.resolve() }));

test.each([
  ['Old', 'replied', /^Old$/],
  ['New', 'silent', /^New$/],
  ['Old', 'silent', /No reply came/],
  ['Old', 'interrupted', /was interrupted/],
  ['Half of it', 'interrupted', /was interrupted/],
])('after "Old", --print with "%s" and a turn that ends %s gives %s', async (text, end, result) => {
  const agent = { id: 'a', state: 'idle' } as never;
  const answers = {
    wait: { status: 'reached', agent },
    getLastReply: { text, complete: true },
    getTurnEnd: end,
  };
  const printed = await replyTo(
    ((name) => Promise.resolve(answers[name])) as never,
    agent,
    'Old',
  ).then(
    (reply) => reply.text,
    (error: Error) => error.message,
  );
  expect(printed).toMatch(result);
});
