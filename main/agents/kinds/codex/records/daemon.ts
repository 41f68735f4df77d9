// Follows the threads and the open requests of one Codex daemon, from its notifications.
import { EventEmitter, once } from 'node:events';
import { fields, items, text, type Fields } from '../../../records/json-fields';
import { Connection, type DaemonMessage } from './connection';
import { REQUEST_METHODS, type OpenRequest } from './daemon-requests';
import {
  activityOf,
  familyOf,
  isWaiting,
  loadedThreadOf,
  type LoadedThread,
} from './loaded-threads';

/** The MCP server that each terminal runs for its own threads. */
const TERMINAL_SERVER = 'codex_tui';
/** Open requests are repeated just after the reply to `thread/resume`. */
const REPLAY_MS = 500;

/** Emits `change`. Each user names the thread that it follows, and leaves when it is done. */
export class Daemon extends EventEmitter {
  isClosed = false;
  private connection!: Connection;
  private readonly loaded = new Map<string, LoadedThread>();
  private readonly loading = new Map<string, Promise<void>>();
  private readonly followed = new Map<object, string | null>();
  private readonly subscriptions = new Map<string, Promise<void>>();
  private readonly open = new Map<unknown, OpenRequest>();
  /** The changes of each patch that has not been applied, by its item. A request lacks them. */
  private readonly patches = new Map<unknown, { thread: string; changes: Fields[] }>();

  static async open(path: string): Promise<Daemon> {
    const daemon = new Daemon().setMaxListeners(0);
    daemon.connection = await Connection.open(path, {
      message: (message) => daemon.take(message),
      closed: () => daemon.close(),
    });
    try {
      const { data } = await daemon.connection.call('thread/loaded/list', {});
      await Promise.all((data as string[]).map((id) => daemon.load(id)));
      return daemon;
    } catch (error) {
      daemon.close();
      throw error;
    }
  }

  get threads(): LoadedThread[] {
    return [...this.loaded.values()];
  }

  /** Resolves once the open requests of that thread and its subagents are known. */
  async follow(user: object, thread: string | null): Promise<void> {
    this.followed.set(user, thread);
    this.subscribe();
    const family = familyOf(this.threads, thread ?? '');
    await Promise.all(family.flatMap(({ id }) => this.subscriptions.get(id) ?? []));
  }

  leave(user: object): void {
    this.followed.delete(user);
    this.subscribe();
  }

  /** Oldest first. */
  requestsOf(thread: string): OpenRequest[] {
    const ids = familyOf(this.threads, thread).map(({ id }) => id);
    return [...this.open.values()]
      .filter((request) => ids.includes(request.thread))
      .map((request) => ({ ...request, changes: this.patches.get(request.params.itemId)?.changes }))
      .sort((a, b) => Number(a.id) - Number(b.id));
  }

  /** `message` reaches the model together with the answer. */
  async respond(request: OpenRequest, result: Fields, message: string | null): Promise<void> {
    if (message !== null) {
      await this.connection.call('turn/steer', {
        threadId: request.thread,
        expectedTurnId: request.params.turnId,
        input: [{ type: 'text', text: message }],
      });
    }
    if (!this.open.has(request.id)) throw new Error('That request has just been answered.');
    this.connection.respond(request.id, result);
    if (!(await this.until(() => !this.open.has(request.id), 5000)) || this.isClosed) {
      throw new Error("Codex's daemon did not confirm the answer.");
    }
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    for (const known of [this.loaded, this.open, this.subscriptions]) known.clear();
    this.connection?.close();
    this.emit('change');
  }

  private take({ id, method, params }: DaemonMessage): void {
    const thread = text(params.threadId ?? fields(params.thread).id);
    if (thread === null) return;
    const known = this.loaded.get(thread);
    const isSubscribed = this.subscriptions.has(thread);
    const item = fields(params.item);
    if (id !== undefined) {
      if (!isSubscribed || !REQUEST_METHODS.includes(method)) return;
      this.open.set(id, { id, method, params, thread });
    } else if (method === 'serverRequest/resolved') this.open.delete(params.requestId);
    else if (method === 'item/started' && isSubscribed) return this.keepPatch(thread, item);
    // The daemon subscribes every client to a new subagent, which would keep that loaded.
    else if (method === 'turn/started' && !isSubscribed) return this.unsubscribe(thread);
    else if (method === 'thread/closed' || fields(params.status).type === 'notLoaded') {
      this.loaded.delete(thread);
      this.loading.delete(thread);
    } else if (method === 'thread/name/updated' && known) known.name = text(params.threadName);
    else if (method === 'thread/status/changed' && known) {
      if (known.activity === 'idle') known.usedAt = Date.now();
      known.activity = activityOf(params.status);
    } else if (method === 'thread/started' || method === 'thread/status/changed') {
      return void this.load(thread, Date.now());
    } else return;
    this.subscribe();
    this.emit('change');
  }

  /** A thread that changes while it is being read is read again, and the later reading counts. */
  private load(threadId: string, usedAt?: number): Promise<void> {
    const loading: Promise<void> = this.read(threadId).then(
      async (thread) => {
        if (this.loading.get(threadId) !== loading) return this.loading.get(threadId);
        this.loading.delete(threadId);
        if (thread === null || this.isClosed) return;
        this.loaded.set(threadId, { ...thread, usedAt: usedAt ?? thread.usedAt });
        this.subscribe();
        this.emit('change');
      },
      // It is read again at its next change.
      () => undefined,
    );
    this.loading.set(threadId, loading);
    return loading;
  }

  private async read(threadId: string): Promise<LoadedThread | null> {
    const query = { threadId, serverName: TERMINAL_SERVER, detail: 'toolsAndAuthOnly' };
    const [{ thread }, servers] = await Promise.all([
      this.connection.call('thread/read', { threadId }),
      this.connection.call('mcpServerStatus/list', query).catch((): Fields => ({})),
    ]);
    if (fields(fields(thread).status).type === 'notLoaded') return null;
    const origin = items(servers.data).find(({ name }) => name === TERMINAL_SERVER)?.httpOrigin;
    const port = /^http:\/\/127\.0\.0\.1:(\d+)$/.exec(text(origin) ?? '')?.[1];
    return { ...loadedThreadOf(fields(thread)), port: port ? Number(port) : null };
  }

  /** A subscriber keeps a thread loaded, so there is one only while a followed thread waits. */
  private subscribe(): void {
    const wanted = [...this.followed.values()]
      .flatMap((id) => familyOf(this.threads, id ?? ''))
      .filter(isWaiting)
      .map(({ id }) => id);
    for (const id of this.subscriptions.keys()) if (!wanted.includes(id)) this.unsubscribe(id);
    for (const id of wanted) {
      if (this.subscriptions.has(id)) continue;
      // On failure the thread still reads as waiting, with no request.
      const resumed = this.resume(id).catch(() => undefined);
      this.subscriptions.set(id, resumed);
    }
  }

  private async resume(threadId: string): Promise<void> {
    const { initialTurnsPage } = await this.connection.call('thread/resume', {
      threadId,
      excludeTurns: true,
      initialTurnsPage: { limit: 1, itemsView: 'full' },
    });
    if (!this.subscriptions.has(threadId)) return this.unsubscribe(threadId);
    for (const turn of items(fields(initialTurnsPage).data)) {
      for (const item of items(turn.items)) this.keepPatch(threadId, item);
    }
    const hasRequest = (): boolean =>
      [...this.open.values()].some((one) => one.thread === threadId);
    await this.until(() => hasRequest() || !this.subscriptions.has(threadId), REPLAY_MS);
    // Any further requests arrive before the reply to this.
    await this.connection.call('thread/read', { threadId });
  }

  private unsubscribe(threadId: string): void {
    this.subscriptions.delete(threadId);
    for (const known of [this.open, this.patches]) {
      for (const [key, { thread }] of known) if (thread === threadId) known.delete(key);
    }
    this.connection.call('thread/unsubscribe', { threadId }).catch(() => undefined);
  }

  private keepPatch(thread: string, { type, id, status, changes }: Fields): void {
    if (type !== 'fileChange' || status !== 'inProgress') return;
    this.patches.set(id, { thread, changes: items(changes) });
  }

  private async until(isMet: () => boolean, limitMs: number): Promise<boolean> {
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), limitMs);
    while (!isMet() && !limit.signal.aborted) {
      await once(this, 'change', { signal: limit.signal }).catch(() => undefined);
    }
    clearTimeout(timer);
    return isMet();
  }
}
