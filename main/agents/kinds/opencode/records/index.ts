import { posix } from 'node:path';
import type { Account } from '../../../../model/details';
import type { NativeStatus } from '../../../../model/evidence';
import { fields } from '../../../records/fields';
import { isTitled, TitleMatch } from '../../../records/match';
import { argumentsOf, ownPidsOf } from '../../../own-processes';
import {
  NOTHING_FOUND,
  type Clues,
  type Finding,
  type Origin,
  type Source,
} from '../../../records/source';
import { canQuery, databaseStamp } from '../../../records/sqlite';
import { preview } from '../../../records/tally';
import { tallyOf, wasInterrupted } from './messages';
import { Api, Database, type Session, type Store } from './store';

/** It opens its port as it starts, or never. */
const STARTING_MS = 60_000;
const PROBE_EVERY_MS = 2000;
const READ_EVERY_MS = 1000;
const START_SLACK_MS = 1000;
const RECENT_MESSAGES = 20;
const UNTITLED = /^New session - \d/;

class Follower {
  private readonly match: TitleMatch;
  private api: Api | null = null;
  private probedAt = 0;
  private wasTitled = false;
  private last = { stamp: '', clues: '', at: 0, finding: NOTHING_FOUND };

  constructor(private readonly origin: Origin) {
    this.match = new TitleMatch(origin);
  }

  async look(clues: Clues): Promise<Finding> {
    const { host, env } = this.origin;
    if (!host.isLocal) return NOTHING_FOUND;
    const folder = `${env.XDG_DATA_HOME ?? `${env.HOME}/.local/share`}/opencode`;
    const record = posix.resolve(folder, env.OPENCODE_DB ?? 'opencode.db');
    const api = await this.findApi(clues);
    // One that wants a password is left alone.
    const live = await api?.status().catch(() => null);
    const store = live && api ? api : canQuery(host) ? new Database(record) : null;
    const stamp = store && (await databaseStamp(host, record));
    if (!store || !stamp) return { native: null, status: live?.status ?? null };

    const { last } = this;
    const key = JSON.stringify([clues.title, clues.cwd, clues.hasTwin, live]);
    const due = stamp !== last.stamp && Math.abs(Date.now() - last.at) >= READ_EVERY_MS;
    if (due || key !== last.clues) {
      const finding = await this.read(store, record, clues, live?.busy ?? []);
      this.last = { stamp, clues: key, at: Date.now(), finding };
    }
    return { ...this.last.finding, ...(live && { status: live.status }) };
  }

  private async findApi({ process }: Clues): Promise<Api | null> {
    const { host, startedAt } = this.origin;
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

  private async read(store: Store, record: string, clues: Clues, busy: string[]): Promise<Finding> {
    const sessions = await store.sessions();
    const session = this.choose(sessions, clues, busy);
    if (session === null) return NOTHING_FOUND;
    const messages = await store.messages(session.id, RECENT_MESSAGES);
    const { gist } = tallyOf(messages);
    const own = sessions.filter(({ id, parent }) => parent === session.id && busy.includes(id));
    const native = {
      ...gist,
      conversation: session.id,
      record,
      title: titleOf(session),
      subagents: own.length,
      ...(store instanceof Api && { api: store.name }),
    };
    const info = messages.at(-1)?.info ?? {};
    const { created, completed } = fields(info.time);
    if (!(Number(created) >= this.origin.startedAt - START_SLACK_MS))
      return { native, status: null };
    const ended = info.error || (completed && info.finish !== 'tool-calls');
    const state = gist.failure ? 'error' : ended ? 'idle' : 'working';
    const status: NativeStatus = {
      state,
      reason: gist.failure,
      interrupted: wasInterrupted(info),
      evidence: `${store.name}: ${state}`,
      sure: false,
    };
    return { native, status };
  }

  private choose(sessions: Session[], clues: Clues, busy: string[]): Session | null {
    const args = argumentsOf(clues.process);
    const named = /(?:^| )(?:-s|--session)[ =](ses_\w+)/.exec(args.join(' '))?.[1];
    const roots = sessions.filter(({ parent }) => parent === null);
    const atWork = roots.filter(({ id }) => busy.includes(id));
    const here = roots.filter(({ directory }) => directory === clues.cwd);
    this.wasTitled ||= clues.title !== null;
    if (named && !this.wasTitled) return roots.find(({ id }) => id === named) ?? null;
    // `opencode run` sets no title. Its conversation is the one begun here since it started.
    const fitting = args.includes('run')
      ? here.filter(({ createdAt }) => createdAt >= this.origin.startedAt)
      : here.filter(({ title }) => isTitled(title, clues.title));
    const [only] = atWork;
    if (only && atWork.length === 1 && (clues.title === null || fitting.includes(only))) {
      return this.match.choose(atWork, clues, only.id);
    }
    return this.match.choose(fitting, clues, named);
  }
}

function titleOf({ title }: Session): string | null {
  return title === null || UNTITLED.test(title) ? null : preview(title);
}

async function accountOf(store: Store, conversation: string): Promise<Account> {
  const sessions = await store.sessions();
  const session = sessions.find(({ id }) => id === conversation);
  if (session === undefined) throw new Error(`${store.name} no longer has it`);
  const subagents = [];
  for (const { id } of sessions.filter(({ parent }) => parent === conversation)) {
    subagents.push(tallyOf(await store.messages(id, null)));
  }
  const account = tallyOf(await store.messages(conversation, null)).account(subagents);
  return { ...account, title: titleOf(session) };
}

export const opencode: Source = {
  variables: ['XDG_DATA_HOME', 'OPENCODE_DB'],

  follow(origin) {
    const follower = new Follower(origin);
    return (clues) => follower.look(clues);
  },

  open(host, { conversation, record, api }) {
    const store = api ? new Api(api) : new Database(record ?? '');
    let last: { stamp: string | null; account: Account } | null = null;
    return async () => {
      const stamp = await databaseStamp(host, record ?? '');
      if (last?.stamp !== stamp) last = { stamp, account: await accountOf(store, conversation) };
      return last.account;
    };
  },

  whyUnreadable: (host) =>
    canQuery(host)
      ? null
      : "opencode's database can be read only on this machine, by the app or Node.js 22.13 and later.",
};
