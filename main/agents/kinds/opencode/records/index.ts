// Reads opencode's state and conversation from its HTTP API or its database.
import { posix } from 'node:path';
import type { ContextUse } from '../../../../model/board';
import type { ConversationRecord } from '../../../../model/details';
import type { NativeStatus } from '../../../../model/evidence';
import type { NativeRequest } from '../../../../model/request';
import { fields } from '../../../records/json-fields';
import { isTitled, TitleMatcher } from '../../../records/match-by-title';
import { argumentsOf, ownPidsOf } from '../../../process/own-processes';
import {
  NOTHING_FOUND,
  type AgentSnapshot,
  type RecordsResult,
  type AgentStart,
  type RecordsReader,
} from '../../../records/reader';
import { canQuery, databaseStamp } from '../../../records/sqlite';
import { preview } from '../../../records/conversation-builder';
import { TitleLoss } from '../../../records/title-loss';
import { Api } from './api';
import { lastCounted, summarizeMessages, wasInterrupted } from './messages';
import { isRunning, runningCalls } from './running-calls';
import { Database, type Session, type Store, type StoredMessage } from './session-store';
import { Settings } from './settings';

/** It opens its port as it starts, or never. */
const STARTING_MS = 60_000;
const PROBE_EVERY_MS = 2000;
const READ_EVERY_MS = 1000;
const START_SLACK_MS = 1000;
const RECENT_MESSAGES = 20;
const UNTITLED = /^New session - \d/;
const NO_PORT = 'Start opencode with --port 0, and its state can be read wherever it runs.';
const NO_ANSWER = 'Its port does not answer, or wants a password.';

/** Finds which session one opencode process is showing, and follows it. */
class SessionTracker {
  private readonly match: TitleMatcher;
  private api: Api | null = null;
  private probedAt = 0;
  private readonly titles: TitleLoss;
  private settings: Settings | null = null;
  private last = { stamp: '', snapshot: '', at: 0, result: NOTHING_FOUND };

  constructor(private readonly start: AgentStart) {
    this.match = new TitleMatcher(start);
    this.titles = new TitleLoss(start.watcher);
  }

  async update(snapshot: AgentSnapshot): Promise<RecordsResult> {
    const { host, env, watcher } = this.start;
    if (!host.isLocal) return NOTHING_FOUND;
    const folder = `${env.XDG_DATA_HOME ?? `${env.HOME}/.local/share`}/opencode`;
    const record = posix.resolve(folder, env.OPENCODE_DB ?? 'opencode.db');
    this.titles.update(snapshot.title);
    const api = await this.findApi(snapshot);
    // One that wants a password is left alone.
    const live = await api?.status().catch(() => null);
    if (live && watcher) api?.listen(watcher);
    // `attach` takes no port, and its server is shared with other terminals.
    const isAttached = argumentsOf(snapshot.process)[0] === 'attach';
    const hint = live || isAttached ? undefined : api ? NO_ANSWER : NO_PORT;
    const store = live && api ? api : canQuery(host) ? new Database(record) : null;
    const stamp = store && (await databaseStamp(host, record));
    if (!store || !stamp) return { native: null, status: live?.status ?? null, hint };

    const { last } = this;
    const key = JSON.stringify([
      snapshot.title,
      snapshot.cwd,
      snapshot.hasTwin,
      live,
      [...(api?.worked ?? [])],
    ]);
    const due = stamp !== last.stamp && Math.abs(Date.now() - last.at) >= READ_EVERY_MS;
    if (due || key !== last.snapshot) {
      const result = await this.read(store, record, snapshot, live?.busy ?? []);
      this.last = { stamp, snapshot: key, at: Date.now(), result };
    }
    const { native, status } = this.last.result;
    const { hasLeft } = this.titles;
    return { native, status: live ? withEnding(live.status, status) : status, hint, hasLeft };
  }

  private async findApi({ process }: AgentSnapshot): Promise<Api | null> {
    const { host, startedAt } = this.start;
    const mayOpen = this.probedAt < startedAt + STARTING_MS;
    if (this.api === null && mayOpen && Date.now() - this.probedAt >= PROBE_EVERY_MS) {
      this.probedAt = Date.now();
      // Not the ports of the tools that it runs, which are the person's own servers.
      const [port] = (
        await Promise.all(ownPidsOf(process).map((pid) => host.inspector.listeningPorts(pid)))
      ).flat();
      this.api = port === undefined ? null : new Api(`http://127.0.0.1:${port}`);
    }
    return this.api;
  }

  private async read(
    store: Store,
    record: string,
    snapshot: AgentSnapshot,
    busy: string[],
  ): Promise<RecordsResult> {
    const sessions = await store.sessions();
    const session = this.choose(sessions, snapshot, busy);
    if (session === null) return NOTHING_FOUND;
    const messages = await store.messages(session.id, RECENT_MESSAGES);
    const { latest } = summarizeMessages(messages);
    const own = sessions.filter(({ id, parent }) => parent === session.id && busy.includes(id));
    const native = {
      ...latest,
      conversation: session.id,
      record,
      title: titleOf(session),
      subagents: own.length,
      hasOpenCall: messages
        .findLast(({ info }) => info.role === 'assistant')
        ?.parts.some(isRunning),
      context: await this.contextOf(messages, session),
      ...(store instanceof Api && { api: store.name }),
    };
    const info = messages.at(-1)?.info ?? {};
    const { created, completed } = fields(info.time);
    if (!(Number(created) >= this.start.startedAt - START_SLACK_MS))
      return { native, status: null };
    const ended = info.error || (completed && info.finish !== 'tool-calls');
    const state = latest.failure ? 'error' : ended ? 'idle' : 'working';
    const status: NativeStatus = {
      state,
      reason: latest.failure,
      interrupted: wasInterrupted(info),
      evidence: `${store.name}: ${state}`,
      sure: false,
    };
    if (state === 'working' && store instanceof Database) {
      status.requests = await this.requestsIn(store, session, sessions, messages, snapshot);
      const mayAsk =
        snapshot.screen === undefined && !argumentsOf(snapshot.process).includes('run');
      status.mayBeBlocked = mayAsk && status.requests.length > 0;
    }
    return { native, status };
  }

  private settingsOf({ directory }: Session): Settings {
    return (this.settings ??= new Settings(this.start, directory ?? '/'));
  }

  private async contextOf(messages: StoredMessage[], session: Session): Promise<ContextUse | null> {
    const last = lastCounted(messages);
    if (last === null) return null;
    const [provider, model] = [String(last.info.providerID), String(last.info.modelID)];
    return { used: last.used, limit: await this.settingsOf(session).contextLimit(provider, model) };
  }

  /** Its own running calls, and those of the subagents that they have started. */
  private async requestsIn(
    store: Store,
    session: Session,
    sessions: Session[],
    messages: StoredMessage[],
    { process }: AgentSnapshot,
  ): Promise<NativeRequest[]> {
    const current = messages.filter(({ info }) => info.role === 'assistant').slice(-1);
    const since = Number(fields(current[0]?.info.time).created);
    for (const { id, parent, createdAt } of sessions) {
      if (parent === session.id && createdAt >= since)
        current.push(...(await store.messages(id, 1)));
    }
    const requests = await runningCalls(this.start.host.files, session.directory ?? '/', current);
    const mayDiffer =
      requests.length > 0 && (await this.settingsOf(session).hasPlugins(process.pid));
    return mayDiffer ? requests.map((request) => ({ ...request, isExact: false })) : requests;
  }

  private choose(sessions: Session[], snapshot: AgentSnapshot, busy: string[]): Session | null {
    const args = argumentsOf(snapshot.process);
    const named = /(?:^| )(?:-s|--session)[ =](ses_\w+)/.exec(args.join(' '))?.[1];
    const roots = sessions.filter(({ parent }) => parent === null);
    const atWork = roots.filter(({ id }) => busy.includes(id));
    const here = roots.filter(({ directory }) => directory === snapshot.cwd);
    if (!this.titles.wasTitled) {
      // With no title, as outside tmux, it is the session in which the process last worked.
      const ids = [named, ...(this.api?.worked ?? [])];
      const known = ids.flatMap((id) => roots.filter((root) => root.id === id)).at(-1);
      if (known || named) return known ?? null;
    }
    // `opencode run` sets no title. Its conversation is the one begun here since it started.
    const candidates = args.includes('run')
      ? here.filter(({ createdAt }) => createdAt >= this.start.startedAt)
      : here.filter(({ title }) => isTitled(title, snapshot.title));
    const [only] = atWork;
    if (only && atWork.length === 1 && (snapshot.title === null || candidates.includes(only))) {
      return this.match.choose(atWork, snapshot, only.id);
    }
    return this.match.choose(candidates, snapshot, named);
  }
}

/** The API says only `idle` of a turn that has failed or was interrupted. */
function withEnding(live: NativeStatus, recorded: NativeStatus | null): NativeStatus {
  if (live.state !== 'idle' || recorded === null || recorded.state === 'working') return live;
  const { state, reason, interrupted } = recorded;
  return { ...live, state, reason, interrupted };
}

function titleOf({ title }: Session): string | null {
  return title === null || UNTITLED.test(title) ? null : preview(title);
}

async function readConversation(store: Store, conversation: string): Promise<ConversationRecord> {
  const sessions = await store.sessions();
  const session = sessions.find(({ id }) => id === conversation);
  if (session === undefined) throw new Error(`${store.name} no longer has it`);
  const subagents = [];
  for (const { id } of sessions.filter(({ parent }) => parent === conversation)) {
    subagents.push(summarizeMessages(await store.messages(id, null)));
  }
  const details = summarizeMessages(await store.messages(conversation, null)).build(subagents);
  return { ...details, title: titleOf(session) };
}

export const opencodeRecords: RecordsReader = {
  variables: [
    ...['XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME'],
    ...['OPENCODE_DB', 'OPENCODE_CONFIG', 'OPENCODE_CONFIG_DIR'],
  ],

  trackAgent(start) {
    const tracker = new SessionTracker(start);
    return (snapshot) => tracker.update(snapshot);
  },

  openConversation(host, { conversation, record, api }) {
    const store = api ? new Api(api) : new Database(record ?? '');
    let last: { stamp: string | null; details: ConversationRecord } | null = null;
    return async () => {
      const stamp = await databaseStamp(host, record ?? '');
      if (last?.stamp !== stamp)
        last = { stamp, details: await readConversation(store, conversation) };
      return last.details;
    };
  },

  answer: async (_host, { api }, request, answer) =>
    api !== undefined && new Api(api).answer(request, answer),

  whyUnreadable: (host) =>
    canQuery(host)
      ? null
      : "opencode's database can be read only on this machine, by the app or Node.js 22.13 and later.",
};
