import { describe, expect, it } from 'vitest';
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
