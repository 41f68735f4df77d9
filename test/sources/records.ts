// Rows in the shapes that the agents write, cut down to what is read.

export const AT = '2026-01-05T10:00:00.000Z';
export const REPLIED_AT = '2026-01-05T10:00:30.000Z';

export const jsonl = (...rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export const claudeRow = {
  prompt: (content: string, timestamp = AT) => ({
    type: 'user',
    message: { role: 'user', content },
    timestamp,
  }),
  result: (toolUseResult: object) => ({
    type: 'user',
    message: { content: [{ type: 'tool_result' }] },
    toolUseResult,
  }),
  reply: (id: string, block: object, output = 40) => ({
    type: 'assistant',
    timestamp: new Date().toISOString(),
    message: {
      id,
      model: 'claude-test',
      content: [block],
      usage: {
        input_tokens: 100,
        cache_creation_input_tokens: 20,
        cache_read_input_tokens: 300,
        output_tokens: output,
      },
    },
  }),
};

export const said = (text: string) => ({ type: 'text', text });

export const codexEvent = (payload: object, timestamp = new Date().toISOString()) => ({
  timestamp,
  type: 'event_msg',
  payload,
});
