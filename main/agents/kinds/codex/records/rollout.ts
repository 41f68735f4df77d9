// Parses the rows of a rollout file, which is Codex's name for a transcript.
import type { ContextUse } from '../../../../model/board';
import type { Tokens } from '../../../../model/details';
import type { NativeStatus } from '../../../../model/evidence';
import type { NativeRequest } from '../../../../model/request';
import type { ConversationStatus } from '../../../records/reader';
import { count, fields, items, parse, text, time, type Fields } from '../../../records/json-fields';
import {
  lineCount,
  NO_TOKENS,
  ConversationBuilder,
  todoOf,
} from '../../../records/conversation-builder';
import { requestOfCall } from './open-calls';

export interface Turn extends Pick<NativeStatus, 'state' | 'interrupted'> {
  event: string;
  at: number | null;
}

/** The record of one Codex thread. */
export class Rollout extends ConversationBuilder {
  /** The last start or end of a turn. No record marks an approval or a retry. */
  turn: Turn | null = null;
  context: ContextUse | null = null;
  usage: NonNullable<ConversationStatus['usage']> = [];
  /** After a rewind the thread goes on in a new file, from this many bytes of an earlier one. */
  base: { id: string; bytes: number } | null = null;
  private itemised = false;
  private plan: NativeRequest | null = null;
  private readonly openCalls = new Map<unknown, Fields>();

  /** What a dialog could be for: the calls that have no result, or the plan that ended the turn. */
  get requests(): NativeRequest[] {
    if (this.turn?.state === 'working') return [...this.openCalls.values()].map(requestOfCall);
    return this.plan ? [this.plan] : [];
  }

  take(line: string): void {
    const row = parse(line);
    const [payload, at] = [fields(row.payload), time(row.timestamp)];
    if (row.type === 'turn_context') this.model = text(payload.model) ?? this.model;
    else if (row.type === 'session_meta') this.takeBase(fields(payload.history_base));
    else if (row.type === 'event_msg') this.takeEvent(payload, at);
    else if (row.type === 'response_item') this.takeCall(payload, at);
    else if (row.type === 'token_usage_record') {
      this.itemised = true;
      // Not by the response's id, which some providers give to every response.
      this.addResponse(line, tokensOf(payload.usage));
    }
  }

  private takeBase({ thread_id: id, end_byte_offset: bytes }: Fields): void {
    this.base = typeof id === 'string' ? { id, bytes: count(bytes) } : null;
  }

  private takeEvent(event: Fields, at: number | null): void {
    const name = text(event.type) ?? '';
    if (name === 'task_started') {
      this.turn = { state: 'working', event: name, at };
      this.plan = null;
      this.openCalls.clear();
    } else if (name === 'turn_aborted')
      this.turn = { state: 'idle', interrupted: true, event: name, at };
    else if (name === 'task_complete') {
      const message = text(fields(event.error).message);
      if (message)
        this.addMessage('error', text(fields(parse(message).error).message) ?? message, at);
      this.turn = { state: message ? 'error' : 'idle', event: name, at };
    } else if (name === 'item_completed') this.takeItem(fields(event.item), at);
    else if (name === 'user_message') this.addPrompt(text(event.message) ?? '', at);
    else if (name === 'agent_message') this.addMessage('assistant', text(event.message) ?? '', at);
    else if (name === 'token_count') this.takeFigures(event, at);
  }

  private takeFigures(event: Fields, at: number | null): void {
    const [info, limits] = [fields(event.info), fields(event.rate_limits)];
    const used = count(fields(info.last_token_usage).total_tokens);
    if (used > 0) this.context = { used, limit: count(info.model_context_window) || null };
    // A model can have a quota of its own, which would pass for the account's.
    const windows =
      (limits.limit_id ?? 'codex') === 'codex' ? [limits.primary, limits.secondary] : [];
    const usage = items(windows).flatMap((window) => usageOf(window, at));
    if (usage.length > 0) this.usage = usage;
    if (event.info && !this.itemised) {
      // Earlier releases keep only a running total, which they repeat.
      const total = tokensOf(info.total_token_usage);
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
    else if (item.type === 'Plan') {
      const body = { form: 'plan', markdown: text(item.text) ?? '' } as const;
      this.plan = { id: text(item.id) ?? '', type: 'plan', body, isExact: true, hasChannel: false };
      this.addMessage('assistant', body.markdown, at);
    } else if (item.type === 'FileChange' && item.status === 'completed') {
      for (const [path, value] of Object.entries(fields(item.changes))) {
        const change = fields(value);
        if (change.type === 'add') this.addFileChange(path, lineCount(change.content), 0);
        else if (change.type === 'delete') this.addFileChange(path, 0, lineCount(change.content));
        else this.addPatch(path, text(change.unified_diff)?.split('\n') ?? []);
      }
    }
  }

  private takeCall(item: Fields, at: number | null): void {
    if (text(item.type)?.endsWith('_output')) this.openCalls.delete(item.call_id);
    if (item.type !== 'function_call' && item.type !== 'custom_tool_call') return;
    this.openCalls.set(item.call_id, item);
    const input = parse(item.arguments);
    this.addToolCall(item.name, input, at);
    if (item.name === 'update_plan') {
      this.todos = items(input.plan).map(({ step, status }) => todoOf(step, status));
    }
  }
}

function usageOf(window: Fields, at: number | null): Rollout['usage'] {
  const { used_percent: usedPercent } = window;
  const [windowMinutes, resetsAt] = [
    count(window.window_minutes),
    time(count(window.resets_at) * 1000),
  ];
  if (typeof usedPercent !== 'number' || windowMinutes <= 0 || !resetsAt || !at) return [];
  return [{ windowMinutes, usedPercent, resetsAt: new Date(resetsAt).toISOString(), at }];
}

function tokensOf(value: unknown): Tokens {
  const usage = fields(value);
  return {
    input: count(usage.input_tokens),
    cached: count(usage.cached_input_tokens),
    output: count(usage.output_tokens),
  };
}
