// Parses the rows of a Gemini CLI chat: `tmp/<project>/chats/session-<time>-<id>.jsonl`.
import { ConversationBuilder } from '../../../records/conversation-builder';
import { count, fields, items, parse, text, time, type Fields } from '../../../records/json-fields';

const NOT_TYPED = /^<session_context>/;
const API_MESSAGE = /"message": ?"((?:[^"\\]|\\.)+)"/;
/** A message is written again when it changes, always soon after it was first written. */
const RECENT_IDS = 1000;

export class Chat extends ConversationBuilder {
  /** When it began, or got its latest message. */
  changedAt = 0;
  /** What was said last, by either side. */
  lastWords = '';
  contextUsed: number | null = null;
  /** The calls of the latest response that have no result. Some may have been allowed already. */
  openCalls: Fields[] = [];
  turn: 'open' | 'ended' | 'interrupted' = 'ended';
  private latestResponse: string | null = null;
  private readonly seen = new Set<string>();

  take(line: string): void {
    const row = parse(line);
    const [id, at] = [text(row.id), time(row.timestamp ?? row.startTime)];
    this.changedAt = Math.max(this.changedAt, at ?? 0);
    if (id === null) return;
    const words =
      text(row.content) ??
      items(row.content)
        .map((part) => text(part.text) ?? '')
        .join('');
    if (row.type === 'gemini') this.takeResponse(id, row, words, at);
    else if (this.isNew(id)) this.takeMessage(row.type, words, at);
  }

  private takeMessage(type: unknown, words: string, at: number | null): void {
    if (type === 'user' && words !== '' && !NOT_TYPED.test(words)) {
      this.addPrompt(words, at);
      this.lastWords = words;
      this.setTurn('open');
    } else if (type === 'error') {
      this.addMessage('error', API_MESSAGE.exec(words)?.[1] ?? words, at);
      this.setTurn('ended');
    } else if (type === 'info' && words.startsWith('Request cancelled'))
      this.setTurn('interrupted');
  }

  private takeResponse(id: string, row: Fields, words: string, at: number | null): void {
    const calls = items(row.toolCalls);
    // The CLI itself writes a response with no tokens in place of one that was interrupted.
    if (Array.isArray(row.content) && !row.tokens && calls.length === 0) return;
    const tokens = fields(row.tokens);
    const output = count(tokens.output) + count(tokens.thoughts);
    this.addResponse(id, { input: count(tokens.input), cached: count(tokens.cached), output });
    if (this.isNew(id)) {
      this.latestResponse = id;
      this.model = text(row.model) ?? this.model;
      this.addMessage('assistant', words, at);
      this.lastWords = words || this.lastWords;
      this.setTurn('ended');
    }
    for (const call of calls) this.takeCall(call, at);
    if (id !== this.latestResponse) return;
    this.contextUsed = count(tokens.input) || this.contextUsed;
    if (calls.length === 0 || this.turn === 'interrupted') return;
    this.turn = 'open';
    this.openCalls = calls.filter(({ status }) => status === 'scheduled');
  }

  private takeCall({ id, name, args, status, resultDisplay }: Fields, at: number | null): void {
    if (this.isNew(`call ${text(id)}`)) this.addToolCall(name, args, at);
    const { filePath, diffStat } = fields(resultDisplay);
    const [path, lines] = [text(filePath), fields(diffStat)];
    if (path !== null && status === 'success' && this.isNew(`edit ${text(id)}`)) {
      this.addFileChange(path, count(lines.model_added_lines), count(lines.model_removed_lines));
    }
  }

  private setTurn(turn: Chat['turn']): void {
    this.turn = turn;
    this.openCalls = [];
  }

  private isNew(id: string): boolean {
    if (this.seen.has(id)) return false;
    this.seen.add(id);
    const [oldest = ''] = this.seen;
    if (this.seen.size > RECENT_IDS) this.seen.delete(oldest);
    return true;
  }
}
