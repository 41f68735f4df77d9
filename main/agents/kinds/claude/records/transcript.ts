// Parses the rows of a Claude Code transcript: `projects/<folder>/<conversation>.jsonl`.
import type { Todo } from '../../../../model/details';
import { count, fields, items, parse, text, time, type Fields } from '../../../records/json-fields';
import {
  lineCount,
  preview,
  ConversationBuilder,
  todoOf,
} from '../../../records/conversation-builder';
import { OpenCalls } from './open-calls';

/** Most of a transcript's bytes are rows of other types, which need not be parsed. */
const WANTED =
  /"type": ?"(?:user|assistant|ai-title|custom-title|call-started)"|"compact_boundary"/;
const NOT_TYPED =
  /^(?:\[Request interrupted|<(?:task-notification|system-reminder|(?:local-)?command-|bash-))/;

export class Transcript extends ConversationBuilder {
  readonly calls = new OpenCalls();
  /** How many tokens the model was last sent. */
  contextUsed: number | null = null;
  isInterrupted = false;
  /** Nothing has come since the last prompt. */
  isUnanswered = false;
  /** The latest response, and its text so far. Each of its blocks is a row. */
  private response: { id: string | null; text: string[] } = { id: null, text: [] };
  private renamed = false;
  private readonly tasks = new Map<unknown, Todo>();

  take(line: string): void {
    if (!WANTED.test(line)) return;
    const row = parse(line);
    if (row.type === 'user') this.takeUser(row);
    else if (row.type === 'assistant') this.takeAssistant(row);
    else if (row.type === 'call-started') this.calls.start(row.toolUseId);
    else if (row.subtype === 'compact_boundary') {
      this.contextUsed = count(fields(row.compactMetadata).postTokens) || null;
    } else if (row.type === 'custom-title' || (row.type === 'ai-title' && !this.renamed)) {
      this.renamed = row.type === 'custom-title';
      this.title = preview(text(row.customTitle ?? row.aiTitle) ?? '') || this.title;
    }
  }

  private takeUser(row: Fields): void {
    const { content } = fields(row.message);
    const blocks = items(content);
    const at = time(row.timestamp);
    const results = blocks.filter(({ type }) => type === 'tool_result');
    for (const result of results) this.calls.end(result.tool_use_id, at);
    if (results.length > 0) return this.takeResult(fields(row.toolUseResult));
    const words = text(content) ?? blocks.flatMap((block) => text(block.text) ?? []).join(' ');
    const bySystem = row.isMeta || row.isCompactSummary || row.promptSource === 'system';
    const isPrompt = words !== '' && !bySystem && !NOT_TYPED.test(words);
    if (isPrompt) this.addPrompt(words, at);
    if (isPrompt || words.startsWith('[Request interrupted')) {
      this.isInterrupted = !isPrompt;
      this.isUnanswered = isPrompt;
      this.calls.endAll(at);
    }
  }

  private takeResult(result: Fields): void {
    const path = text(result.filePath);
    if (path && result.type === 'create') this.addFileChange(path, lineCount(result.content), 0);
    else if (path && Array.isArray(result.structuredPatch)) {
      this.addPatch(
        path,
        items(result.structuredPatch).flatMap((hunk) => hunk.lines),
      );
    }
    const task = fields(result.task);
    if (text(task.subject) && !this.tasks.has(task.id)) {
      this.setTask(task.id, todoOf(task.subject, task.status));
    }
  }

  private takeAssistant(row: Fields): void {
    const message = fields(row.message);
    const [id, at] = [text(message.id), time(row.timestamp)];
    this.isUnanswered = false;
    const isFromModel = message.model !== '<synthetic>';
    if (id !== null && isFromModel) {
      if (id !== this.response.id) this.startResponse(id);
      const usage = fields(message.usage);
      const cached = count(usage.cache_read_input_tokens);
      const input = count(usage.input_tokens) + count(usage.cache_creation_input_tokens) + cached;
      this.addResponse(id, { input, cached, output: count(usage.output_tokens) });
      this.contextUsed = input || this.contextUsed;
      this.model = text(message.model) ?? this.model;
    }
    for (const block of items(message.content)) {
      const words = block.type === 'text' ? text(block.text) : null;
      if (words !== null && row.isApiErrorMessage) this.addMessage('error', words, at);
      else if (words !== null && isFromModel) {
        this.addMessage('assistant', words, at);
        this.response.text.push(words);
        this.lastReply = this.response.text.join('\n\n');
      } else if (block.type === 'tool_use') {
        const [call, name] = [text(block.id), text(block.name)];
        const [input, cwd] = [fields(block.input), text(row.cwd)];
        if (call !== null && name !== null) this.calls.add({ id: call, name, input, cwd });
        this.addToolCall(block.name, block.input, at);
        this.takeTodos(block.name, fields(block.input));
      }
    }
  }

  private startResponse(id: string): void {
    this.response = { id, text: [] };
    this.isInterrupted = false;
    this.calls.endAll(null);
  }

  private takeTodos(tool: unknown, input: Fields): void {
    if (tool === 'TodoWrite') {
      this.todos = items(input.todos).map(({ content, status }) => todoOf(content, status));
    }
    const task = tool === 'TaskUpdate' && this.tasks.get(input.taskId);
    if (!task) return;
    const changed = todoOf(input.subject ?? task.text, input.status ?? task.status);
    this.setTask(input.taskId, input.status === 'deleted' ? null : changed);
  }

  private setTask(id: unknown, task: Todo | null): void {
    if (task) this.tasks.set(id, task);
    else this.tasks.delete(id);
    this.todos = [...this.tasks.values()];
  }
}
