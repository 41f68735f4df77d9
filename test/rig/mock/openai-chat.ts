import { newId, type Failure, type Wire } from './wire';

const usage = { prompt_tokens: 900, completion_tokens: 40, total_tokens: 940 };

function head(object: string, model: string | undefined): object {
  return { id: newId('chatcmpl'), object, created: Math.floor(Date.now() / 1000), model };
}

export function openaiError({ code, message }: Failure): object {
  return { error: { message, type: code, code, param: null } };
}

export const openaiChat: Wire = {
  path: /\/chat\/completions$/,
  streams: (_path, body) => body.stream === true,
  error: openaiError,
  whole: (content, { model }) => ({
    ...head('chat.completion', model),
    choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
    usage,
  }),

  open(emit, { model }) {
    const chunk = head('chat.completion.chunk', model);
    let calls = 0;
    const add = (delta: object) =>
      emit({ ...chunk, choices: [{ index: 0, delta, finish_reason: null }] });

    add({ role: 'assistant' });
    return {
      think: (text) => add({ reasoning_content: text }),
      say: (content) => add({ content }),
      call({ name, input }) {
        const call = { name, arguments: JSON.stringify(input) };
        add({
          tool_calls: [{ index: calls++, id: newId('call'), type: 'function', function: call }],
        });
      },
      end() {
        const reason = calls > 0 ? 'tool_calls' : 'stop';
        emit({ ...chunk, choices: [{ index: 0, delta: {}, finish_reason: reason }], usage });
        emit('[DONE]');
      },
    };
  },
};
