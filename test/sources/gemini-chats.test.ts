import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { geminiRecords } from '../../main/agents/kinds/gemini/records';
import { agentFolder } from './agent-folder';
import { jsonl } from './records';

const at = (second: number) => new Date(second * 1000).toISOString();
const prompt = (second: number, text: string) => ({
  id: `u${second}`,
  type: 'user',
  timestamp: at(second),
  content: [{ text }],
});
const reply = (second: number, content: string, toolCalls?: object[]) => ({
  ...{ id: `g${second}`, type: 'gemini', timestamp: at(second), content, toolCalls },
  tokens: { input: 900, output: 40, cached: 0 },
});
const shell = (id: string, status: string) => ({
  id,
  status,
  name: 'run_shell_command',
  args: { command: id },
});

function project() {
  const { cwd, write, track, host } = agentFolder(geminiRecords, ['gemini']);
  write('.gemini/projects.json', { projects: { [cwd]: 'shop' } });
  const chat = (sessionId: string, second: number, ...rows: object[]) =>
    write(
      `.gemini/tmp/shop/chats/session-${sessionId}.jsonl`,
      jsonl({ sessionId, startTime: at(second) }, ...rows),
    );
  return { chat, track, write, host };
}

describe('a chat of Gemini CLI', () => {
  it('gives its open calls, and counts a response that is written again once', async () => {
    const { chat, track, host, write } = project();
    const calls = [shell('ls', 'success'), shell('rm', 'scheduled')];
    chat('a', 10, prompt(11, 'clean up'), reply(12, 'I will.'), reply(12, 'I will.', calls));
    const { native, status } = await track()();
    expect(status).toMatchObject({ mayBeBlocked: true, requests: [{ id: 'rm', isExact: true }] });
    expect(native).toMatchObject({ conversation: 'a', lastReply: 'I will.', endsWithReply: false });
    expect(await geminiRecords.openConversation(host, native!)()).toMatchObject({
      ...{ messageCount: 2, tokens: { input: 900, output: 40 } },
    });
    write('shop/.gemini/settings.json', '{ // mine\n"hooks": { "BeforeTool": [] } }');
    expect((await track()()).status!.requests).toMatchObject([{ isExact: false }]);
  });

  it('is told from that of another agent in its folder only by the screen', async () => {
    const { chat, track } = project();
    chat('a', 10, prompt(11, 'count'), reply(12, 'There are **three** cups.'));
    chat('b', 13, prompt(14, 'count'), reply(15, 'There are four plates.'));
    const read = track();
    expect((await read({ screen: '>', hasTwin: true })).native).toBeNull();
    const shown = await read({ screen: '✦ There are three\n  cups.', hasTwin: true });
    expect(shown.native?.conversation).toBe('a');
    expect((await read({ screen: 'a menu' })).native?.conversation).toBe('a');
    chat('c', 20);
    expect((await read({ screen: '>' })).native).toMatchObject({ conversation: 'c', record: null });
  });
});

describe('the chat of a Gemini CLI with no screen', () => {
  const asking = [prompt(15, 'clean up'), reply(16, 'I will.', [shell('rm', 'scheduled')])];
  const finished = [prompt(15, 'count'), reply(16, 'There are three cups.')];
  const other = [prompt(30, 'count'), reply(31, 'There are four plates.')];

  async function following(rows: object[]) {
    const { chat, track } = project();
    const read = track();
    const found = async (hasTwin = false) => (await read({ hasTwin })).native?.conversation;
    chat('a', 10, ...rows);
    expect(await found()).toBe('a');
    return { chat, found };
  }

  it('is not that of a twin that has ended, until it resumes that', async () => {
    const { chat, found } = await following(finished);
    chat('b', 20);
    expect(await found(true)).toBe('a');
    chat('b', 20, ...other);
    expect([await found(), await found()]).toEqual(['a', 'a']);
    chat('b', 20, ...other, prompt(40, 'go on'));
    expect(await found()).toBe('b');
  });

  it('is not one that began in the middle of its turn', async () => {
    const { chat, found } = await following(asking);
    chat('b', 20);
    expect(await found()).toBe('a');
    chat('b', 20, ...other);
    expect(await found()).toBe('a');
    chat('a', 10, ...asking, { id: 'i', type: 'info', content: 'Request cancelled.' });
    expect(await found()).toBe('a');
  });

  it.each([
    ['was typed', 15, 2],
    ['came on its command line', -5, 30],
  ])('is its own from a prompt that %s, after an agent died', async (_, promptedAt, beganAt) => {
    const { chat, track } = project();
    const read = track();
    chat('dead', -60, prompt(promptedAt, 'clean up'), asking[1]);
    await read();
    chat('own', beganAt, prompt(30, 'count'));
    expect((await read()).native?.conversation).toBe('own');
  });

  it('is not that of a run which no scan has seen', async () => {
    const { chat, found } = await following(finished);
    chat('b', 30, ...other);
    expect(await found()).toBe('a');
    vi.setSystemTime(50_000);
    onTestFinished(() => void vi.useRealTimers());
    chat('c', 50);
    expect(await found()).toBe('a');
  });

  it('follows /clear and /resume, also beside a twin or past a turn that never ended', async () => {
    const { chat, found } = await following(finished);
    chat('b', 20);
    expect(await found()).toBe('b');
    chat('c', 25);
    expect([await found(true), await found()]).toEqual(['b', 'b']);
    chat('c', 25, prompt(30, 'count'));
    expect(await found()).toBe('c');
    chat('a', 10, ...finished, prompt(40, 'go on'));
    expect(await found()).toBe('a');
  });
});
