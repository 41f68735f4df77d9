// All that is known of one conversation. Times are ISO 8601 strings.

export const DETAILS_VERSION = 1;

export interface Tokens {
  /** All tokens that the model read, cached or not. */
  input: number;
  /** The part of `input` that came from the cache. */
  cached: number;
  /** All tokens that the model wrote, reasoning included. */
  output: number;
}

export interface FileChange {
  /** Relative to the agent's directory, if it is inside it. */
  path: string;
  additions: number;
  deletions: number;
}

export interface Todo {
  text: string;
  status: 'pending' | 'in_progress' | 'completed' | 'cancelled';
}

export interface Message {
  /** `tool` is a tool call. `error` is a failed request, or a record that could not be read. */
  role: 'user' | 'assistant' | 'tool' | 'error';
  at: string | null;
  /** One line, of up to 200 characters. */
  preview: string;
}

/** What an agent's own records say about a conversation. */
export interface ConversationRecord {
  title: string | null;
  model: string | null;
  tokens: Tokens | null;
  /** The person's prompts and the model's responses. */
  messageCount: number | null;
  startedAt: string | null;
  /** From the first message to the last. */
  durationMs: number | null;
  files: FileChange[];
  todos: Todo[];
  /** The latest 200, oldest first. */
  messages: Message[];
  /** All the text of its last reply. `Details` leaves it out. */
  lastReply?: string | null;
}

/** The output of `show --json`. If `source` is null, the inherited fields are empty. */
export interface Details extends ConversationRecord {
  version: typeof DETAILS_VERSION;
  id: string;
  kind: string;
  conversation: string | null;
  directory: string | null;
  /** The file or address that was read. */
  source: string | null;
  /** Why nothing was read, in a sentence for the person. */
  missing: string | null;
}

export const EMPTY_CONVERSATION_RECORD: ConversationRecord = {
  title: null,
  model: null,
  tokens: null,
  messageCount: null,
  startedAt: null,
  durationMs: null,
  files: [],
  todos: [],
  messages: [],
};

export interface LastReply {
  /** As the agent wrote it, which is mostly Markdown. */
  text: string;
  /** False if it was read from a screen, which may show only a part, and wraps it. */
  complete: boolean;
}

export interface Tail {
  /** Null if there is neither a log nor a transcript. */
  from: 'log' | 'transcript' | null;
  /** Plain text, oldest first, up to 200 lines. */
  lines: string[];
}

/** 0 to 15 are the terminal's own colours, for the theme to choose. A string is `#rrggbb`. */
export type Colour = number | string;

/** A run of text in one style. An absent field means the terminal's default. */
export interface Span {
  text: string;
  colour?: Colour;
  background?: Colour;
  bold?: true;
  dim?: true;
  italic?: true;
  underline?: true;
  strike?: true;
  /** Swap the colour and the background. */
  inverse?: true;
}

export interface Preview {
  columns: number;
  /** The visible lines, without the blank ones at the end. */
  lines: Span[][];
}
