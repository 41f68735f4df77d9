import { count, fields, items, text, time, type Fields } from '../../../records/fields';
import { lineCount, Tally, todoOf } from '../../../records/tally';
import type { StoredMessage } from './store';

export function wasInterrupted({ error }: Fields): boolean {
  return fields(error).name === 'MessageAbortedError';
}

export function tallyOf(messages: StoredMessage[]): Tally {
  const tally = new Tally();
  for (const { info, parts } of messages) {
    const { created, completed } = fields(info.time);
    const spoken = parts.filter((part) => part.type === 'text' && !part.synthetic);
    const words = spoken.flatMap((part) => text(part.text) ?? []).join(' ');
    if (info.role === 'user' && words) tally.prompt(words, time(created));
    if (info.role !== 'assistant') continue;

    const at = time(completed ?? created);
    const tokens = fields(info.tokens);
    const { read, write } = fields(tokens.cache);
    tally.model = text(info.modelID) ?? tally.model;
    tally.response(text(info.id) ?? '', {
      input: count(tokens.input) + count(read) + count(write),
      cached: count(read),
      output: count(tokens.output) + count(tokens.reasoning),
    });
    tally.say('assistant', words, at);
    for (const part of parts) if (part.type === 'tool') takeCall(tally, part, at);
    if (info.error && !wasInterrupted(info)) {
      const { name, data } = fields(info.error);
      tally.say('error', text(fields(data).message) ?? text(name) ?? 'Failed', at);
    }
  }
  return tally;
}

function takeCall(tally: Tally, { tool, state }: Fields, at: number | null): void {
  const call = fields(state);
  const [input, metadata] = [fields(call.input), fields(call.metadata)];
  tally.call(tool, input, at);
  if (call.status !== 'completed') return;
  if (tool === 'todowrite') {
    tally.todos = items(input.todos).map(({ content, status }) => todoOf(content, status));
  }
  const diffs = metadata.filediff ? [fields(metadata.filediff)] : items(metadata.files);
  for (const diff of diffs) {
    const path = text(diff.file ?? diff.filePath);
    if (path) tally.change(path, count(diff.additions), count(diff.deletions));
  }
  const written = tool === 'write' && diffs.length === 0 && text(input.filePath);
  if (written) tally.change(written, lineCount(input.content), 0);
}
