// The interface through which a kind's own files and APIs are read. Only `answer` writes.
import type { Host } from '../../hosts/host';
import type { Answer } from '../../model/answer';
import type { ContextUse, Usage } from '../../model/board';
import type { ConversationRecord } from '../../model/details';
import type { NativeStatus } from '../../model/evidence';
import type { ProcessNode } from '../../model/process';
import type { NativeRequest } from '../../model/request';

/** Where a conversation is kept. It stays valid after the agent has gone. */
export interface RecordLocation {
  conversation: string;
  /** Its transcript or database. Null while nothing has been written. */
  record: string | null;
}

/** What stays the same for as long as an agent runs. */
export interface AgentStart {
  host: Host;
  /** Those of the source's `variables` that the agent's process has, and its `HOME`. */
  env: Record<string, string>;
  startedAt: number;
  /** The conversation that an earlier run of Panelight found for this process. */
  known: string | null;
  /** The folder where hooks that wait for an answer keep their files. Only on this machine. */
  hookFolder?: string | undefined;
  /** Given by a watcher that stays: `changed` has it read again, and `signal` aborts at its end. */
  watcher?: { changed: () => void; signal: AbortSignal };
}

/** What the process table and the pane show of an agent now. */
export interface AgentSnapshot {
  process: ProcessNode;
  cwd: string | null;
  /** The conversation's title, as the pane gives it. */
  title: string | null;
  /** The text of its screen, if it has one. */
  screen?: string | undefined;
  /** Another agent could be taken for this one: same kind, directory and title. */
  hasTwin: boolean;
}

export interface ConversationStatus extends RecordLocation {
  title: string | null;
  lastPromptAt: number | null;
  lastMessageAt?: number | null;
  subagents: number;
  /** The last thing that it said or did. */
  summary: string | null;
  /** Why its last turn failed, if it did. */
  failure: string | null;
  /** Where it answers for as long as it runs. */
  api?: string;
  /** All the text of its last reply. */
  lastReply?: string | null;
  /** No prompt, tool call or failure has come since that reply. */
  endsWithReply?: boolean;
  /** Its latest response has a call with no result yet. */
  hasOpenCall?: boolean;
  context?: ContextUse | null;
  /** Its quotas, as they were at `at`. */
  usage?: (Omit<Usage, 'kind' | 'host'> & { at: number })[];
}

export interface RecordsResult {
  native: ConversationStatus | null;
  status: NativeStatus | null;
  /** What the person could do so that its state can be read, or its request answered. */
  hint?: string;
  /** It has left its last conversation, as after `/new`, and has no other yet. */
  hasLeft?: boolean;
}

export const NOTHING_FOUND: RecordsResult = { native: null, status: null };

export interface RecordsReader {
  /** The environment variables that say where its files are. */
  variables: string[];
  /** Gives a function that reads one agent's current status. Each call reads only what changed. */
  trackAgent(start: AgentStart): (snapshot: AgentSnapshot) => Promise<RecordsResult>;
  /** Gives the function that reads a whole conversation, going on from where it last stopped. */
  openConversation(
    host: Host,
    locator: RecordLocation & Pick<ConversationStatus, 'api'>,
  ): () => Promise<ConversationRecord>;
  /**
   * Answers a request that `hasChannel`. Returns false, with nothing sent, if the channel cannot
   * carry this answer. Rejects if the request is no longer open.
   */
  answer?(
    host: Host,
    conversation: ConversationStatus,
    request: NativeRequest,
    answer: Answer,
  ): Promise<boolean>;
  /** Tells the person why its records cannot be read on this host. Null if they can. */
  whyUnreadable?(host: Host): string | null;
}
