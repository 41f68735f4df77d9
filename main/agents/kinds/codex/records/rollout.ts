// Parses the rows of a rollout file, which is Codex's name for a transcript.
import type { Tokens } from '../../../../model/details';
import type { NativeStatus } from '../../../../model/evidence';
import { count, fields, items, parse, text, time, type Fields } from '../../../records/json-fields';
import {
  lineCount,
  NO_TOKENS,
  ConversationBuilder,
  todoOf,
} from '../../../records/conversation-builder';

export interface Turn extends Pick<NativeStatus, 'state' | 'interrupted'> {
  event: string;
  at: number | null;
}

/** The record of one Codex thread. */
export class Rollout extends ConversationBuilder {
  /** The last start or end of a turn. No record marks an approval or a retry. */
  turn: Turn | null = null;
  private itemised = false;

  take(line: string): void {
    const row = parse(line);
    const [payload, at] = [fields(row.payload), time(row.timestamp)];
    if (row.type === 'turn_context') this.model = text(payload.model) ?? this.model;
    else if (row.type === 'event_msg') this.takeEvent(payload, at);
    else if (row.type === 'response_item') this.takeCall(payload, at);
    else if (row.type === 'token_usage_record') {
      this.itemised = true;
      // Not by the response's id, which some providers give to every response.
      this.addResponse(line, tokensOf(payload.usage));
    }
  }

  private takeEvent(event: Fields, at: number | null): void {
    const name = text(event.type) ?? '';
    if (name === 'task_started') this.turn = { state: 'working', event: name, at };
    else if (name === 'turn_aborted')
      this.turn = { state: 'idle', interrupted: true, event: name, at };
    else if (name === 'task_complete') {
      const message = text(fields(event.error).message);
      if (message)
        this.addMessage('error', text(fields(parse(message).error).message) ?? message, at);
      this.turn = { state: message ? 'error' : 'idle', event: name, at };
    } else if (name === 'item_completed') this.takeItem(fields(event.item), at);
    else if (name === 'user_message') this.addPrompt(text(event.message) ?? '', at);
    else if (name === 'agent_message') this.addMessage('assistant', text(event.message) ?? '', at);
    else if (name === 'token_count' && event.info && !this.itemised) {
      // Earlier releases keep only a running total, which they repeat.
      const total = tokensOf(fields(event.info).total_token_usage);
      this.addResponse(JSON.stringify(total), NO_TOKENS);
      this.tokens = total;
    }
  }

  private takeItem(item: Fields, at: number | null): void {
    const words = items(item.content)
      .flatMap((part) => text(part.text) ?? [])
      .join(' ');
    if (item.type === 'UserMessage') this.addPrompt(words, at);
    else if (item.type === 'AgentMessage') this.addMessage('assistant', words, at);
    else if (item.type === 'FileChange' && item.status === 'completed') {
      for (const [path, value] of Object.entries(fields(item.changes))) {
        const change = fields(value);
        if (change.type === 'add') this.addFileChange(path, lineCount(change.content), 0);
        else if (change.type === 'delete') this.addFileChange(path, 0, lineCount(change.content));
        else this.addPatch(path, text(change.unified_diff)?.split('\n') ?? []);
      }
    }
  }

  private takeCall(item: Fields, at: number | null): void {
    if (item.type !== 'function_call' && item.type !== 'custom_tool_call') return;
    const input = parse(item.arguments);
    this.addToolCall(item.name, input, at);
    if (item.name === 'update_plan') {
      this.todos = items(input.plan).map(({ step, status }) => todoOf(step, status));
    }
  }
}

function tokensOf(value: unknown): Tokens {
  const usage = fields(value);
  return {
    input: count(usage.input_tokens),
    cached: count(usage.cached_input_tokens),
    output: count(usage.output_tokens),
  };
}
