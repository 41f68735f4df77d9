import { stripVTControlCharacters } from 'node:util';
import type { Host } from '../../hosts/host';
import {
  DETAILS_VERSION,
  EMPTY_CONVERSATION_RECORD,
  type ConversationRecord,
  type Details,
  type LastReply,
  type Tail,
} from '../../model/details';
import type { Card } from '../../model/agent-card';
import { clip } from '../../model/text';
import type { Handlers } from '../../model/api';
import type { CONVERSATION_OPERATIONS } from '../../model/api/operations';
import { messageOf } from '../../model/wording';
import type { Discovery } from '../../monitor/discovery/discovery';
import type { FoundAgent } from '../../monitor/discovery/found-agent';
import type { AgentList } from '../../monitor/state/agent-list';
import { recordsReaderOf } from '../../agents/records';
import type { RecordsReader } from '../../agents/records/reader';
import { replyOnScreen } from '../../agents/records/last-reply';
import { historyOf } from '../../tmux/capture';
import { spansOf } from '../../tmux/preview-spans';
import { viewPane } from '../../tmux/pane-view';

const OPEN_RECORDS = 8;
const TAIL_BYTES = 64 * 1024;
const TAIL_LINES = 200;
const TAIL_COLUMNS = 1000;

export function conversationHandlers(
  agents: AgentList,
  discovery: Pick<Discovery, 'requireHost'>,
): Handlers<typeof CONVERSATION_OPERATIONS> {
  const conversations = new Conversations(agents, discovery);
  return {
    getDetails: ({ id }) => conversations.details(id),
    getTail: ({ id }) => conversations.tail(id),
    getLastReply: ({ id }) => conversations.lastReply(id),
    getTurnEnd({ id }) {
      const row = agents.running.get(id);
      if (row?.track.verdict.interrupted) return 'interrupted';
      return row?.records.native?.endsWithReply === false ? 'silent' : 'replied';
    },
    async getPreview({ id }) {
      const { tmux, pane } = agents.requirePane(id).agent;
      const view = await viewPane(tmux, pane.id);
      if (view?.pid !== pane.pid) throw new Error('That pane has closed.');
      return { columns: parseInt(pane.size), lines: spansOf(view.styled) };
    },
  };
}

/** Reads whole conversations, when a person asks. */
class Conversations {
  /** The records read lately, each to be read on from where it stopped. */
  private readonly readers = new Map<
    string,
    { read: () => Promise<ConversationRecord>; now?: Promise<ConversationRecord> }
  >();

  constructor(
    private readonly agents: AgentList,
    private readonly discovery: Pick<Discovery, 'requireHost'>,
  ) {}

  async details(id: string): Promise<Details> {
    const card = this.cardOf(id);
    const { kind, conversation, cwd: directory, title } = card;
    const about = { version: DETAILS_VERSION, id, kind, conversation, directory } as const;
    const api = this.agents.running.get(id)?.records.native?.api;
    try {
      const account = await this.read(id, card, api);
      const inside = `${directory}/`;
      const files = account.files.map((file) =>
        file.path.startsWith(inside) ? { ...file, path: file.path.slice(inside.length) } : file,
      );
      const found = { title: account.title ?? title, files, source: api ?? card.record };
      return { ...about, ...withoutReply(account), ...found, missing: null };
    } catch (error) {
      return {
        ...about,
        ...EMPTY_CONVERSATION_RECORD,
        title,
        source: null,
        missing: messageOf(error),
      };
    }
  }

  async tail(id: string): Promise<Tail> {
    const card = this.cardOf(id);
    const lines =
      card.log === null ? null : await logTail(this.discovery.requireHost(card.host), card.log);
    if (lines) return { from: 'log', lines };
    const { source, messages } = await this.details(id);
    return {
      from: source === null ? null : 'transcript',
      lines: messages.map(({ role, preview }) => `${role}: ${preview}`),
    };
  }

  async lastReply(id: string): Promise<LastReply> {
    const row = this.agents.running.get(id);
    const recorded = row?.records.native?.lastReply ?? (await this.storedReply(id));
    if (recorded) return { text: recorded, complete: true };
    const text = row && (await replyInView(row.agent));
    if (!text) throw new Error('No reply of that agent can be found.');
    return { text, complete: false };
  }

  /** For an agent that has closed, or whose last reply lies before the part that is followed. */
  private async storedReply(id: string): Promise<string | null> {
    const api = this.agents.running.get(id)?.records.native?.api;
    const record = await this.read(id, this.cardOf(id), api).catch(() => null);
    return record?.lastReply ?? null;
  }

  private cardOf(id: string): Card {
    const card = this.agents.cardOf(id);
    if (card === undefined) throw new Error('That agent has gone.');
    return card;
  }

  private async read(id: string, card: Card, api: string | undefined): Promise<ConversationRecord> {
    const { kind, conversation, record } = card;
    const [host, source] = [this.discovery.requireHost(card.host), await recordsReaderOf(kind)];
    if (!source || !conversation || !record)
      throw new Error(this.whyNoRecord(id, card, host, source));
    const key = JSON.stringify([host.name, conversation, record, api]);
    const reader = this.readers.get(key) ?? {
      read: source.openConversation(host, { conversation, record, api }),
    };
    this.readers.delete(key);
    this.readers.set(key, reader);
    const [oldest = ''] = this.readers.keys();
    if (this.readers.size > OPEN_RECORDS) this.readers.delete(oldest);
    // A page asks again while a long record is still being read.
    reader.now ??= reader.read().finally(() => delete reader.now);
    return reader.now.catch((cause: unknown) => {
      throw new Error(`Its conversation cannot be read: ${messageOf(cause)}.`, { cause });
    });
  }

  private whyNoRecord(
    id: string,
    { kind, conversation, process }: Card,
    host: Host,
    source: RecordsReader | null,
  ): string {
    const fault = this.agents.running.get(id)?.records.fault;
    if (source === null) return `Panelight does not read the records of ${kind}.`;
    if (process === null) return 'It is known only by its screen, so its records cannot be found.';
    if (fault) return `Its records cannot be read: ${fault}.`;
    if (conversation !== null) return 'It has been given nothing yet.';
    return (
      source.whyUnreadable?.(host) ??
      'No conversation is known to be its own: it has none yet, or several could be.'
    );
  }
}

/** A reply can be megabytes long, and a page asks for the details every second. */
function withoutReply(record: ConversationRecord): ConversationRecord {
  const rest = { ...record };
  delete rest.lastReply;
  return rest;
}

async function replyInView(agent: FoundAgent): Promise<string | null> {
  const { kind, screen } = agent;
  if (!screen) return null;
  const history = agent.place === 'tmux' ? await historyOf(agent.tmux, agent.pane.id) : '';
  return replyOnScreen(kind, screen, history);
}

async function logTail({ files }: Host, path: string): Promise<string[] | null> {
  const stat = await files.stat(path);
  if (stat === null || stat.isFolder) return null;
  // A pipe or a terminal has no size, and reading it would take what is meant for another.
  if (stat.size === 0) return [];
  const offset = Math.max(0, stat.size - TAIL_BYTES);
  const text = (await files.read(path, offset, stat.size - offset))?.toString() ?? '';
  const lines = stripVTControlCharacters(text).trimEnd().split(/\r?\n/);
  return lines
    .slice(offset > 0 && lines.length > 1 ? 1 : 0)
    .slice(-TAIL_LINES)
    .map((line) => line.slice(line.lastIndexOf('\r') + 1).replaceAll('\t', '  '))
    .map((line) => clip(line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ''), TAIL_COLUMNS));
}
