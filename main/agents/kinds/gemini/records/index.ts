// Reads Gemini CLI's conversation and open tool calls from its chat files.
import { posix } from 'node:path';
import type { Files } from '../../../../hosts/host';
import type { NativeStatus } from '../../../../model/evidence';
import type { NativeRequest } from '../../../../model/request';
import { GrowingFile } from '../../../records/growing-file';
import { fields, text, type Fields } from '../../../records/json-fields';
import { JsonFileCache } from '../../../records/json-file-cache';
import { NOTHING_FOUND, type AgentSnapshot, type AgentStart } from '../../../records/reader';
import type { RecordsReader, RecordsResult } from '../../../records/reader';
import { SETTINGS_VARIABLES } from '../variables';
import { Chat } from './chat';
import { ChatFinder } from './chat-finder';
import { requestOf, type Session } from './requests';

const newChat = (): Chat => new Chat();

/** The chats of a conversation's subagents, each read on from where it stopped. */
class Subagents {
  private readonly chats = new Map<string, GrowingFile<Chat>>();

  constructor(private readonly files: Files) {}

  async read(record: string, conversation: string): Promise<Chat[]> {
    const folder = `${posix.dirname(record)}/${conversation}`;
    const found: Chat[] = [];
    for (const name of (await this.files.list(folder)).filter((one) => one.endsWith('.jsonl'))) {
      const path = `${folder}/${name}`;
      const file = this.chats.get(path) ?? new GrowingFile(this.files, path, newChat);
      this.chats.set(path, file);
      await file.catchUp();
      found.push(file.reader);
    }
    return found;
  }
}

class ChatTracker {
  private readonly jsonFiles: JsonFileCache;
  private readonly finder: ChatFinder;
  private readonly subagents: Subagents;
  private requests = new Map<unknown, NativeRequest>();

  constructor(private readonly start: AgentStart) {
    this.jsonFiles = new JsonFileCache(start.host.files);
    this.finder = new ChatFinder(start);
    this.subagents = new Subagents(start.host.files);
  }

  async update(snapshot: AgentSnapshot): Promise<RecordsResult> {
    const [{ host, env, startedAt }, { cwd }] = [this.start, snapshot];
    const folder = `${env.GEMINI_CLI_HOME ?? env.HOME}/.gemini`;
    const { projects } = (await this.jsonFiles.read(`${folder}/projects.json`)) ?? {};
    const project = cwd && text(fields(projects)[cwd]);
    const found = project && (await this.finder.find(`${folder}/tmp/${project}/chats`, snapshot));
    if (!cwd || !found) return NOTHING_FOUND;

    const { id: conversation, file } = found;
    const chat = file.reader;
    const delegated = chat.openCalls.filter(({ name }) => name === 'invoke_agent');
    const native = {
      ...chat.latest,
      conversation,
      record: chat.lastWords === '' ? null : file.path,
      subagents: delegated.length,
      hasOpenCall: chat.openCalls.length > 0,
      context: chat.contextUsed === null ? null : { used: chat.contextUsed, limit: null },
    };
    if (native.record === null || chat.changedAt < startedAt) return { native, status: null };
    const subagents =
      delegated.length > 0 ? await this.subagents.read(file.path, conversation) : [];
    const calls = [chat, ...subagents].flatMap(({ openCalls }) => openCalls);
    const plans = `${folder}/tmp/${project}/${conversation}/plans`;
    const requests = await this.requestsOf({ files: host.files, env, folder, cwd, plans }, calls);
    return { native, status: statusOf(file, requests) };
  }

  private async requestsOf(session: Session, calls: Fields[]): Promise<NativeRequest[]> {
    const before = this.requests;
    this.requests = new Map();
    for (const call of calls) {
      this.requests.set(call.id, before.get(call.id) ?? (await requestOf(session, call)));
    }
    return [...this.requests.values()];
  }
}

function statusOf({ reader, path }: GrowingFile<Chat>, requests: NativeRequest[]): NativeStatus {
  const { turn, failure } = reader;
  const state = turn === 'open' ? 'working' : failure ? 'error' : 'idle';
  return {
    ...{ state, reason: failure, evidence: `${path}: ${state}`, sure: false, requests },
    interrupted: turn === 'interrupted',
    mayBeBlocked: requests.length > 0,
  };
}

export const geminiRecords: RecordsReader = {
  variables: ['GEMINI_CLI_HOME', ...SETTINGS_VARIABLES],

  trackAgent(start) {
    const tracker = new ChatTracker(start);
    return (snapshot) => tracker.update(snapshot);
  },

  openConversation({ files }, { record, conversation }) {
    const [main, subagents] = [new GrowingFile(files, record ?? '', newChat), new Subagents(files)];
    return async () => {
      if ((await main.catchUp()) === null) throw new Error(`${main.path} is gone`);
      return main.reader.build(await subagents.read(main.path, conversation));
    };
  },
};
