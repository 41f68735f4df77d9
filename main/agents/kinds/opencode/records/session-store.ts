// opencode's conversations, the same through its HTTP API and from its database.
import { count, items, parse, text, type Fields } from '../../../records/json-fields';
import { query } from '../../../records/sqlite';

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

export class Database implements Store {
  constructor(readonly name: string) {}

  sessions(): Promise<Session[]> {
    const sql = 'SELECT id, parent_id, title, directory, time_created FROM session';
    const rows = query(this.name, sql);
    return Promise.resolve(rows.map((row) => sessionOf(row, row.parent_id, row.time_created)));
  }

  messages(session: string, limit: number | null): Promise<StoredMessage[]> {
    // Cut down inside SQLite, since a part holds a tool's whole output or an image.
    // A running call and the text of a reply stay whole.
    const sql = `
      SELECT id, json_remove(data, '$.summary', '$.error.data.responseBody') AS info, (
        SELECT json_group_array(json(iif(
          data ->> '$.state.status' = 'running'
            OR (data ->> '$.type' = 'text' AND message.data ->> '$.role' = 'assistant'),
          data, json_set(
          json_remove(data, '$.url', '$.state.output', '$.state.attachments', '$.state.metadata',
            '$.state.input.oldString', '$.state.input.newString'),
          '$.text', substr(data ->> '$.text', 1, 1000),
          '$.state.metadata', json_object(
            'exists', data -> '$.state.metadata.exists',
            'files', data -> '$.state.metadata.files',
            'filediff', json_remove(data -> '$.state.metadata.filediff', '$.patch', '$.before', '$.after'))))))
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

export function sessionOf(row: Fields, parent: unknown, createdAt: unknown): Session {
  return {
    id: text(row.id) ?? '',
    parent: text(parent),
    title: text(row.title),
    directory: text(row.directory),
    createdAt: count(createdAt),
  };
}
