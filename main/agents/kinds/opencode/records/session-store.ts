// opencode's conversations, the same through its HTTP API and from its database.
import type { NativeStatus } from '../../../../model/evidence';
import { count, fields, items, parse, text, type Fields } from '../../../records/json-fields';
import { query } from '../../../records/sqlite';
import { preview } from '../../../records/conversation-builder';
import { PERMISSION, QUESTION } from '../../common';

const TIMEOUT_MS = 2000;

export interface Session {
  id: string;
  parent: string | null;
  title: string | null;
  directory: string | null;
  createdAt: number;
}

export interface StoredMessage {
  info: Fields;
  parts: Fields[];
}

export interface Store {
  name: string;
  sessions(): Promise<Session[]>;
  /** The latest ones, oldest first. */
  messages(session: string, limit: number | null): Promise<StoredMessage[]>;
}

export class Api implements Store {
  constructor(readonly name: string) {}

  async sessions(): Promise<Session[]> {
    return items(await this.get('/session')).map((row) =>
      sessionOf(row, row.parentID, fields(row.time).created),
    );
  }

  async messages(session: string, limit: number | null): Promise<StoredMessage[]> {
    const path = `/session/${encodeURIComponent(session)}/message${limit ? `?limit=${limit}` : ''}`;
    return items(await this.get(path)).map(({ info, parts }) => ({
      info: fields(info),
      parts: items(parts),
    }));
  }

  /** Of the whole process. A session that waits for the person is listed as busy. */
  async status(): Promise<{ status: NativeStatus; busy: string[] }> {
    const [sessions, permissions, questions] = await Promise.all(
      ['/session/status', '/permission', '/question'].map((path) => this.get(path)),
    );
    const busy = Object.entries(fields(sessions)).filter(([, one]) => fields(one).type !== 'idle');
    const retry = busy.map(([, one]) => fields(one)).find(({ type }) => type === 'retry');
    const asked = items(permissions).length ? PERMISSION : items(questions).length && QUESTION;
    const said: Pick<NativeStatus, 'state' | 'reason' | 'dialog'> = asked
      ? { state: 'blocked', ...asked }
      : retry
        ? { state: 'retrying', reason: preview(text(retry.message) ?? '') || null }
        : { state: busy.length > 0 ? 'working' : 'idle', reason: null };
    return {
      status: { ...said, sure: true, evidence: `${this.name}: ${said.state}` },
      busy: busy.map(([id]) => id),
    };
  }

  private async get(path: string): Promise<unknown> {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(this.name + path, { signal, redirect: 'error' });
    if (!response.ok) throw new Error(`${this.name}${path} answered ${response.status}`);
    return response.json();
  }
}

export class Database implements Store {
  constructor(readonly name: string) {}

  sessions(): Promise<Session[]> {
    const sql = 'SELECT id, parent_id, title, directory, time_created FROM session';
    const rows = query(this.name, sql);
    return Promise.resolve(rows.map((row) => sessionOf(row, row.parent_id, row.time_created)));
  }

  messages(session: string, limit: number | null): Promise<StoredMessage[]> {
    // Cut down inside SQLite, since a part holds a tool's whole output or an image.
    const sql = `
      SELECT id, json_remove(data, '$.summary', '$.error.data.responseBody') AS info, (
        SELECT json_group_array(json_set(
          json_remove(data, '$.url', '$.state.output', '$.state.attachments', '$.state.metadata',
            '$.state.input.oldString', '$.state.input.newString'),
          '$.text', substr(data ->> '$.text', 1, 1000),
          '$.state.metadata', json_object(
            'exists', data -> '$.state.metadata.exists',
            'files', data -> '$.state.metadata.files',
            'filediff', json_remove(data -> '$.state.metadata.filediff', '$.patch', '$.before', '$.after'))))
        FROM (SELECT data FROM part WHERE message_id = message.id ORDER BY id)
      ) AS parts
      FROM message WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT ?`;
    const rows = query(this.name, sql, session, limit ?? -1).reverse();
    return Promise.resolve(
      rows.map(({ id, info, parts }) => ({
        info: { ...parse(info), id },
        parts: items(parse(parts)),
      })),
    );
  }
}

function sessionOf(row: Fields, parent: unknown, createdAt: unknown): Session {
  return {
    id: text(row.id) ?? '',
    parent: text(parent),
    title: text(row.title),
    directory: text(row.directory),
    createdAt: count(createdAt),
  };
}
