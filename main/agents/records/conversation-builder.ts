// Builds the summary of a conversation, which is the same for every kind's records.
import type { ConversationRecord, FileChange, Message, Todo, Tokens } from '../../model/details';
import { clip, oneLine } from '../../model/text';
import { fields, text, type Fields } from './json-fields';
import type { ConversationStatus } from './reader';

const MAX_MESSAGES = 200;
const MAX_FILES = 1000;
const PREVIEW_LENGTH = 200;
/** The rows of one response lie close together, so older ids need not be kept. */
const RECENT_RESPONSES = 256;
const TODO_STATUSES = ['pending', 'in_progress', 'completed', 'cancelled'] as const;
const SUBJECT_INPUTS = ['command', 'cmd', 'file_path', 'filePath', 'pattern', 'query', 'url'];

type Latest = Pick<
  ConversationStatus,
  'title' | 'lastPromptAt' | 'lastMessageAt' | 'summary' | 'failure' | 'lastReply' | 'endsWithReply'
>;

export const NO_TOKENS: Tokens = { input: 0, cached: 0, output: 0 };

export function preview(words: string): string {
  return clip(oneLine(words.slice(0, PREVIEW_LENGTH * 5)), PREVIEW_LENGTH);
}

export function todoOf(words: unknown, status: unknown): Todo {
  return {
    text: preview(text(words) ?? ''),
    status: TODO_STATUSES.find((known) => known === status) ?? 'pending',
  };
}

export function lineCount(content: unknown): number {
  return text(content)?.replace(/\n$/, '').split('\n').length ?? 0;
}

/** Collects a conversation's messages, tokens and edits, record by record, in bounded memory. */
export class ConversationBuilder {
  title: string | null = null;
  model: string | null = null;
  lastPromptAt: number | null = null;
  failure: string | null = null;
  todos: Todo[] = [];
  lastReply: string | null = null;
  protected tokens = NO_TOKENS;
  private messageCount = 0;
  private firstAt: number | null = null;
  private lastAt: number | null = null;
  private readonly messages: Message[] = [];
  private readonly files = new Map<string, FileChange>();
  private readonly responses = new Map<string, Tokens>();

  get latest(): Latest {
    const { title, lastPromptAt, failure, lastReply } = this;
    const last = this.messages.at(-1);
    return {
      title,
      lastPromptAt,
      lastMessageAt: this.lastAt,
      failure,
      lastReply,
      endsWithReply: last?.role === 'assistant',
      summary: last?.role === 'user' ? null : (last?.preview ?? null),
    };
  }

  addPrompt(words: string, at: number | null): void {
    this.messageCount++;
    this.lastPromptAt = at ?? this.lastPromptAt;
    this.failure = null;
    this.addMessage('user', words, at);
  }

  /** A response may be recorded many times. It counts once, with its latest figures. */
  addResponse(id: string, tokens: Tokens): void {
    const before = this.responses.get(id);
    if (before === undefined) this.messageCount++;
    this.tokens = plus(plus(this.tokens, tokens), before ?? NO_TOKENS, -1);
    this.failure = null;
    this.responses.set(id, tokens);
    const [oldest = ''] = this.responses.keys();
    if (this.responses.size > RECENT_RESPONSES) this.responses.delete(oldest);
  }

  addMessage(role: Message['role'], words: string, at: number | null): void {
    this.firstAt ??= at;
    this.lastAt = at ?? this.lastAt;
    const line = preview(words);
    if (line === '') return;
    if (role === 'error') this.failure = line;
    if (role === 'assistant') this.lastReply = words;
    this.keep({ role, at: at === null ? null : iso(at), preview: line });
  }

  /** Notes a record that could not be read. That is not the agent's fault, so it sets no `failure`. */
  leaveOut(why: string): void {
    this.lastReply = null;
    this.keep({ role: 'error', at: null, preview: why });
  }

  addToolCall(tool: unknown, input: unknown, at: number | null): void {
    const named: Fields = fields(input);
    const subject = [...SUBJECT_INPUTS, 'subject', 'description'].map((key) => text(named[key]));
    this.addMessage('tool', `${text(tool) ?? 'tool'} ${subject.find(Boolean) ?? ''}`, at);
  }

  addFileChange(path: string, additions: number, deletions: number): void {
    const before = this.files.get(path);
    if (before === undefined && this.files.size >= MAX_FILES) return;
    this.files.set(path, {
      path,
      additions: additions + (before?.additions ?? 0),
      deletions: deletions + (before?.deletions ?? 0),
    });
  }

  /** From the lines of a unified diff's hunks. */
  addPatch(path: string, lines: unknown[]): void {
    const marked = (mark: string): number =>
      lines.filter((line) => text(line)?.startsWith(mark)).length;
    this.addFileChange(path, marked('+'), marked('-'));
  }

  /** With the tokens and the edits of its subagents. */
  build(subagents: ConversationBuilder[] = []): ConversationRecord {
    const all = new ConversationBuilder();
    for (const part of [this, ...subagents]) {
      all.tokens = plus(all.tokens, part.tokens);
      for (const file of part.files.values())
        all.addFileChange(file.path, file.additions, file.deletions);
    }
    const { title, model, messageCount, firstAt, lastAt, todos } = this;
    return {
      title,
      model: model && preview(model),
      tokens: all.tokens,
      messageCount,
      startedAt: firstAt === null ? null : iso(firstAt),
      durationMs: firstAt === null || lastAt === null ? null : Math.max(0, lastAt - firstAt),
      files: [...all.files.values()],
      todos,
      messages: [...this.messages],
      lastReply: this.lastReply,
    };
  }

  private keep(message: Message): void {
    this.messages.push(message);
    if (this.messages.length > MAX_MESSAGES) this.messages.shift();
  }
}

function plus(a: Tokens, b: Tokens, sign = 1): Tokens {
  return {
    input: a.input + sign * b.input,
    cached: a.cached + sign * b.cached,
    output: a.output + sign * b.output,
  };
}

function iso(at: number): string {
  return new Date(at).toISOString();
}
