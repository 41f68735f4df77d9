import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { localHost } from '../../main/hosts/local';
import { Transcript } from '../../main/agents/kinds/claude/records/transcript';
import { Rollout } from '../../main/agents/kinds/codex/records/rollout';
import { fromLastPrompt, GrowingFile } from '../../main/agents/records/growing-file';
import { summarizeMessages } from '../../main/agents/kinds/opencode/records/messages';
import { useStage } from '../support/use-stage';
import { AT, claudeRow, codexEvent, jsonl, REPLIED_AT, said } from './records';

const { prompt, reply, result } = claudeRow;
const { files } = localHost({});

function read(reader: Transcript | Rollout, ...rows: object[]) {
  for (const row of rows) reader.take(JSON.stringify(row));
  return reader.build();
}

describe('a growing file', () => {
  it('waits for the rest of a half-written line, and reads no byte twice', async () => {
    const path = join(useStage().dir, 'talk.jsonl');
    const whole = Buffer.from(jsonl(prompt('first'), prompt('日本')));
    const cut = whole.indexOf('日') + 1;
    const spied = { stat: files.stat.bind(files), read: vi.fn(files.read.bind(files)) };
    const file = new GrowingFile(spied, path, () => new Transcript());
    writeFileSync(path, whole.subarray(0, cut));
    await file.catchUp();
    expect(file.reader.build().messageCount).toBe(1);
    appendFileSync(path, whole.subarray(cut));
    await file.catchUp();
    await file.catchUp();
    expect(file.reader.build().messages.map(({ preview }) => preview)).toEqual(['first', '日本']);
    expect(spied.read.mock.calls.map(([, offset]) => offset)).toEqual([0, cut]);
  });

  it('names a line too long to hold, and starts again on a file that shrank', async () => {
    const path = join(useStage().dir, 'talk.jsonl');
    const file = new GrowingFile(files, path, () => new Transcript());
    writeFileSync(path, jsonl(prompt('a'), prompt('x'.repeat(9 * 2 ** 20)), prompt('b')));
    await file.catchUp();
    expect(file.reader.build()).toMatchObject({
      messageCount: 2,
      messages: [
        { preview: 'a' },
        { preview: expect.stringContaining('over 8 MB') },
        { preview: 'b' },
      ],
    });
    writeFileSync(path, jsonl(prompt('c'), prompt('x'.repeat(8 * 2 ** 20))));
    await file.catchUp();
    expect(file.reader.build().messages.at(-1).preview).toContain('over 8 MB');
    expect(file.reader.failure).toBeNull();
    writeFileSync(path, jsonl(prompt('c')));
    await file.catchUp();
    expect(file.reader.build().messages).toMatchObject([{ preview: 'c' }]);
  });

  it('goes back far enough to find the last prompt', async () => {
    const path = join(useStage().dir, 'talk.jsonl');
    writeFileSync(path, jsonl(prompt('go'), reply('m', said('y'.repeat(600_000)))));
    const file = await fromLastPrompt(files, path, () => new Transcript());
    expect(file.reader.lastPromptAt).toBe(Date.parse(AT));
  });
});

describe("Claude Code's transcript", () => {
  it('counts a message once, however many rows repeat it', () => {
    const call = { type: 'tool_use', name: 'Bash', input: { command: 'ls' } };
    const rows = [
      prompt('go'),
      reply('a', said('On it'), 1),
      reply('a', call),
      { ...reply('b', said('Done')), timestamp: REPLIED_AT },
    ];
    expect(read(new Transcript(), ...rows)).toMatchObject({
      model: 'claude-test',
      tokens: { input: 840, cached: 600, output: 80 },
      messageCount: 3,
      durationMs: 30_000,
      messages: [{ role: 'user' }, { preview: 'On it' }, { role: 'tool', preview: 'Bash ls' }, {}],
    });
  });

  it('takes no notice, interruption or unknown row for a prompt', () => {
    const transcript = new Transcript();
    transcript.take('{"type":"user", broken');
    const account = read(
      transcript,
      prompt('<task-notification>done'),
      prompt('[Request interrupted by user]'),
      { ...prompt('a reminder'), isMeta: true },
      { type: 'api-request-blob', message: prompt('a copy') },
      { type: 'user', message: 7 },
      { type: 'assistant', message: { content: [null, 3], usage: 'many' } },
    );
    expect(account).toMatchObject({ messageCount: 0, messages: [] });
  });

  it('adds up edits, and follows the tasks', () => {
    const update = (input: object) => reply('m', { type: 'tool_use', name: 'TaskUpdate', input });
    const account = read(
      new Transcript(),
      result({ type: 'create', filePath: '/a', content: 'x\ny\n', structuredPatch: [] }),
      result({ filePath: '/a', structuredPatch: [{ lines: [' x', '-y', '+z', '+++'] }] }),
      ...['1', '2', '3'].map((id) => result({ task: { id, subject: `Task ${id}` } })),
      update({ taskId: '1', status: 'completed' }),
      update({ taskId: '2', status: 'deleted' }),
    );
    expect(account.files).toEqual([{ path: '/a', additions: 4, deletions: 1 }]);
    expect(account.todos).toEqual([
      { text: 'Task 1', status: 'completed' },
      { text: 'Task 3', status: 'pending' },
    ]);
  });

  it('keeps control characters out of previews', () => {
    expect(read(new Transcript(), prompt('a\x1b[2J\nb')).messages[0].preview).toBe('a [2J b');
  });
});

describe("Codex's rollout", () => {
  const usage = { input_tokens: 900, cached_input_tokens: 400, output_tokens: 40 };
  const total = codexEvent({ type: 'token_count', info: { total_token_usage: usage } });

  it.each([
    ['itemised', [{ type: 'token_usage_record', payload: { usage } }, total, total]],
    ['only totalled', [total, total]],
  ])('counts tokens once where they are %s', (_, rows) => {
    const tokens = { input: 900, cached: 400, output: 40 };
    expect(read(new Rollout(), ...rows)).toMatchObject({ tokens, messageCount: 1 });
  });

  it('reads the plan, and the message inside a failure', () => {
    const rollout = new Rollout();
    const plan = JSON.stringify({ plan: [{ step: 'Test', status: 'in_progress' }] });
    const { todos } = read(
      rollout,
      {
        type: 'response_item',
        payload: { type: 'function_call', name: 'update_plan', arguments: plan },
      },
      codexEvent({ type: 'task_complete', error: { message: '{"error":{"message":"Too big"}}' } }),
    );
    expect(todos).toEqual([{ text: 'Test', status: 'in_progress' }]);
    expect([rollout.turn.state, rollout.failure]).toEqual(['error', 'Too big']);
  });
});

it("takes opencode's edits only once they are made, and Esc for no failure", () => {
  const metadata = { filediff: { file: '/a', additions: 2, deletions: 1 } };
  const edit = (status: string) => ({ type: 'tool', tool: 'edit', state: { status, metadata } });
  const info = { id: 'm', role: 'assistant', error: { name: 'MessageAbortedError' } };
  const tally = summarizeMessages([{ info, parts: [edit('completed'), edit('error')] }]);
  expect(tally.build().files).toEqual([{ path: '/a', additions: 2, deletions: 1 }]);
  expect(tally.failure).toBeNull();
});
