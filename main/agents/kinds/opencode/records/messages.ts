// Parses opencode's stored messages.
import { count, fields, items, text, time, type Fields } from '../../../records/json-fields';
import { lineCount, ConversationBuilder, todoOf } from '../../../records/conversation-builder';
import type { StoredMessage } from './session-store';

export function wasInterrupted({ error }: Fields): boolean {
  return fields(error).name === 'MessageAbortedError';
}

/** The latest response that counted its tokens. One that is under way has not yet. */
export function lastCounted(messages: StoredMessage[]): { used: number; info: Fields } | null {
  const counted = messages.map(({ info }) => {
    const { input, output, reasoning, cache } = fields(info.tokens);
    const all = [input, output, reasoning, fields(cache).read, fields(cache).write];
    return { info, used: all.map(count).reduce((sum, one) => sum + one) };
  });
  return counted.findLast(({ used }) => used > 0) ?? null;
}

export function summarizeMessages(messages: StoredMessage[]): ConversationBuilder {
  const builder = new ConversationBuilder();
  for (const { info, parts } of messages) {
    const { created, completed } = fields(info.time);
    const spoken = parts.filter((part) => part.type === 'text' && !part.synthetic);
    const words = spoken.flatMap((part) => text(part.text) ?? []).join('\n\n');
    if (info.role === 'user' && words) builder.addPrompt(words, time(created));
    if (info.role !== 'assistant') continue;

    const at = time(completed ?? created);
    const tokens = fields(info.tokens);
    const { read, write } = fields(tokens.cache);
    builder.model = text(info.modelID) ?? builder.model;
    builder.addResponse(text(info.id) ?? '', {
      input: count(tokens.input) + count(read) + count(write),
      cached: count(read),
      output: count(tokens.output) + count(tokens.reasoning),
    });
    builder.addMessage('assistant', words, at);
    for (const part of parts) if (part.type === 'tool') takeCall(builder, part, at);
    if (info.error && !wasInterrupted(info)) {
      const { name, data } = fields(info.error);
      builder.addMessage('error', text(fields(data).message) ?? text(name) ?? 'Failed', at);
    }
  }
  return builder;
}

function takeCall(builder: ConversationBuilder, { tool, state }: Fields, at: number | null): void {
  const call = fields(state);
  const [input, metadata] = [fields(call.input), fields(call.metadata)];
  builder.addToolCall(tool, input, at);
  if (call.status !== 'completed') return;
  if (tool === 'todowrite') {
    builder.todos = items(input.todos).map(({ content, status }) => todoOf(content, status));
  }
  const diffs = metadata.filediff ? [fields(metadata.filediff)] : items(metadata.files);
  for (const diff of diffs) {
    const path = text(diff.file ?? diff.filePath);
    if (path) builder.addFileChange(path, count(diff.additions), count(diff.deletions));
  }
  const written = tool === 'write' && diffs.length === 0 && text(input.filePath);
  if (written) builder.addFileChange(written, lineCount(input.content), 0);
}
