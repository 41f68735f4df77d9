import { newId, type RequestBody, type Wire } from './wire';

function message({ model }: RequestBody, content: object[], reason: string | null): object {
  const usage = { input_tokens: 900, output_tokens: 1 };
  const head = { id: newId('msg'), type: 'message', role: 'assistant', model };
  return { ...head, content, stop_reason: reason, stop_sequence: null, usage };
}

export const anthropic: Wire = {
  path: /\/messages$/,
  streams: (_path, body) => body.stream === true,
  whole: (text, body) => message(body, [{ type: 'text', text }], 'end_turn'),
  error: ({ code, message }) => ({ type: 'error', error: { type: code, message } }),

  open(emit, body) {
    let index = -1;
    let openBlock: string | null = null;
    const send = (type: string, fields = {}) => emit({ type, ...fields }, type);
    const add = (delta: object) => send('content_block_delta', { index, delta });
    const close = () => {
      if (openBlock === 'thinking') add({ type: 'signature_delta', signature: 'cmln' });
      if (openBlock) send('content_block_stop', { index });
    };
    const begin = (type: string, fields: object) => {
      close();
      openBlock = type;
      send('content_block_start', { index: ++index, content_block: { type, ...fields } });
    };

    send('message_start', { message: message(body, [], null) });
    return {
      think(thinking) {
        if (openBlock !== 'thinking') begin('thinking', { thinking: '', signature: '' });
        add({ type: 'thinking_delta', thinking });
      },
      say(text) {
        if (openBlock !== 'text') begin('text', { text: '' });
        add({ type: 'text_delta', text });
      },
      call({ name, input }) {
        begin('tool_use', { id: newId('toolu'), name, input: {} });
        add({ type: 'input_json_delta', partial_json: JSON.stringify(input) });
      },
      end() {
        close();
        const reason = openBlock === 'tool_use' ? 'tool_use' : 'end_turn';
        const delta = { stop_reason: reason, stop_sequence: null };
        send('message_delta', { delta, usage: { output_tokens: 40 } });
        send('message_stop');
      },
    };
  },
};
