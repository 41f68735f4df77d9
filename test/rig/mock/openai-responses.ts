import { openaiError } from './openai-chat';
import { newId, type Wire } from './wire';

const usage = { input_tokens: 900, output_tokens: 40, total_tokens: 940 };

type Prose = { type: 'reasoning' | 'message'; id: string; text: string };

function itemOf({ type, id, text }: Prose): object {
  return type === 'reasoning'
    ? { type, id, summary: text ? [{ type: 'summary_text', text }] : [] }
    : { type, id, role: 'assistant', content: [{ type: 'output_text', text }] };
}

export const openaiResponses: Wire = {
  path: /\/responses$/,
  streams: (_path, body) => body.stream === true,
  error: openaiError,
  whole: (text) => ({
    id: newId('resp'),
    status: 'completed',
    output: [itemOf({ type: 'message', id: newId('msg'), text })],
    usage,
  }),

  open(emit) {
    const id = newId('resp');
    let prose: Prose | null = null;
    const send = (name: string, fields: object) =>
      emit({ type: `response.${name}`, ...fields }, `response.${name}`);
    const close = () => {
      if (prose) send('output_item.done', { item: itemOf(prose) });
      prose = null;
    };
    const extend = (type: Prose['type'], deltaEvent: string, delta: string) => {
      if (prose?.type !== type) {
        close();
        prose = { type, id: newId('item'), text: '' };
        send('output_item.added', { item: itemOf(prose) });
      }
      prose.text += delta;
      send(deltaEvent, { item_id: prose.id, summary_index: 0, delta });
    };

    send('created', { response: { id } });
    return {
      think: (text) => extend('reasoning', 'reasoning_summary_text.delta', text),
      say: (text) => extend('message', 'output_text.delta', text),
      call({ name, namespace, input }) {
        close();
        const call =
          typeof input === 'string'
            ? { type: 'custom_tool_call', input }
            : { type: 'function_call', arguments: JSON.stringify(input) };
        send('output_item.done', { item: { ...call, name, namespace, call_id: newId('call') } });
      },
      end() {
        close();
        send('completed', { response: { id, usage } });
      },
    };
  },
};
