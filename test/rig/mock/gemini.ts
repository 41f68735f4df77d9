import type { Wire } from './wire';

function chunk(part: object, finishReason?: string): object {
  return {
    candidates: [{ index: 0, content: { role: 'model', parts: [part] }, finishReason }],
    usageMetadata: { promptTokenCount: 900, candidatesTokenCount: 40, totalTokenCount: 940 },
  };
}

export const gemini: Wire = {
  path: /:(streamG|g)enerateContent$/,
  streams: (path) => path.endsWith(':streamGenerateContent'),
  whole: (text) => chunk({ text }, 'STOP'),
  error: ({ status, code, message, details }) => ({
    error: { code: status, status: code, message, details },
  }),
  open: (emit) => ({
    think: (text) => emit(chunk({ text, thought: true })),
    say: (text) => emit(chunk({ text })),
    call: ({ name, input }) =>
      emit(chunk({ functionCall: { name, args: input }, thoughtSignature: 'cmln' })),
    end: () => emit(chunk({ text: '' }, 'STOP')),
  }),
};
