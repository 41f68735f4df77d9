// Finds Copilot CLI's conversation, and reads its log of events. Its state comes from its screen.
import { openFilesOf } from '../process/open-files';
import { ConversationBuilder } from '../records/conversation-builder';
import { fromLastPrompt, GrowingFile } from '../records/growing-file';
import { count, fields, items, parse, text, time } from '../records/json-fields';
import {
  NOTHING_FOUND,
  type AgentSnapshot,
  type AgentStart,
  type RecordsReader,
  type RecordsResult,
} from '../records/reader';

/** It keeps this file open in the folder of each conversation that it has loaded. */
const HELD = /^(.*\/session-state\/([\w-]+))\/inuse\.\d+\.hold$/;
const RESUMED = / (?:-r|--resume)[ =]([\da-f-]{36})(?: |$)/;
const SEARCH_EVERY_MS = 5000;

class EventLog extends ConversationBuilder {
  take(line: string): void {
    const event = parse(line);
    const [data, at] = [fields(event.data), time(event.timestamp)];
    const content = text(data.content) ?? '';
    if (event.type === 'session.usage_record') {
      const { inputTokens, cacheReadTokens, outputTokens } = fields(data.usage);
      const tokens = {
        input: count(inputTokens),
        cached: count(cacheReadTokens),
        output: count(outputTokens),
      };
      return this.addResponse(text(event.id) ?? '', tokens);
    }
    // These are a subagent's.
    if (event.agentId !== undefined || data.parentToolCallId !== undefined) return;
    if (event.type === 'user.message') this.addPrompt(content, at);
    if (event.type !== 'assistant.message') return;
    this.model = text(data.model) ?? this.model;
    this.addMessage('assistant', content, at);
    for (const call of items(data.toolRequests)) this.addToolCall(call.name, call.arguments, at);
  }
}

const newLog = (): EventLog => new EventLog();

class ConversationTracker {
  private held: { conversation: string; folder: string; lock: string }[] = [];
  private searched = { at: -Infinity, title: null as string | null };
  private log: GrowingFile<EventLog> | null = null;

  constructor(private readonly start: AgentStart) {}

  async update(snapshot: AgentSnapshot): Promise<RecordsResult> {
    const { files } = this.start.host;
    await this.search(snapshot);
    // After `/new` it still holds the earlier ones, so the one that was opened or written last counts.
    let latest: { conversation: string; record: string | null; at: number } | null = null;
    for (const { conversation, folder, lock } of this.held) {
      const path = `${folder}/events.jsonl`;
      const [opened, written] = [await files.stat(lock), await files.stat(path)];
      const at = Math.max(opened?.modifiedAt ?? 0, written?.modifiedAt ?? 0);
      if (at > (latest?.at ?? 0)) latest = { conversation, record: written && path, at };
    }
    if (latest === null) return NOTHING_FOUND;
    const { conversation, record } = latest;
    if (record === this.log?.path) await this.log.catchUp();
    else this.log = record === null ? null : await fromLastPrompt(files, record, newLog);
    const native = { ...(this.log?.reader ?? newLog()).latest, conversation, record, subagents: 0 };
    return { native: { ...native, title: snapshot.title }, status: null };
  }

  /** Listing open files is slow on some systems, and another conversation has another title. */
  private async search({ process, title }: AgentSnapshot): Promise<void> {
    const { host, env } = this.start;
    const isRecent = performance.now() - this.searched.at < SEARCH_EVERY_MS;
    if (isRecent && title === this.searched.title && this.held.length > 0) return;
    this.searched = { at: performance.now(), title };
    this.held = (await openFilesOf(host, process)).flatMap((lock) => {
      const [, folder, conversation] = HELD.exec(lock) ?? [];
      return folder && conversation ? { conversation, folder, lock } : [];
    });
    // It holds no file of a conversation that it has resumed, but its command line names that.
    const conversation = RESUMED.exec(process.argv.join(' '))?.[1];
    if (conversation === undefined) return;
    const folder = `${env.COPILOT_HOME ?? `${env.HOME}/.copilot`}/session-state/${conversation}`;
    this.held.push({ conversation, folder, lock: `${folder}/workspace.yaml` });
  }
}

export const copilotRecords: RecordsReader = {
  variables: ['COPILOT_HOME'],
  trackAgent(start) {
    const tracker = new ConversationTracker(start);
    return (snapshot) => tracker.update(snapshot);
  },
  openConversation({ files }, { record }) {
    const log = new GrowingFile(files, record ?? '', newLog);
    return async () => {
      if ((await log.catchUp()) === null) throw new Error('its log is no longer there');
      return log.reader.build();
    };
  },
};
