// Read-only queries of an agent's SQLite database, where this Node.js has SQLite.
import type { Host } from '../../hosts/host';
import type { Fields } from './json-fields';

interface Sqlite {
  DatabaseSync: new (
    path: string,
    options: { readOnly: true },
  ) => {
    prepare(sql: string): { all(...values: (string | number)[]): Fields[] };
    close(): void;
  };
}

function load(): Sqlite | undefined {
  // Some releases of Node.js print that the module is experimental, in the midst of the output.
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = () => undefined;
  try {
    return process.getBuiltinModule('node:sqlite') as Sqlite | undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

export function canQuery(host: Host): boolean {
  return host.isLocal && load() !== undefined;
}

/** Fails at once on a database that is locked, or whose tables have changed. */
export function query(path: string, sql: string, ...values: (string | number)[]): Fields[] {
  const sqlite = load();
  if (sqlite === undefined) throw new Error('this Node.js has no SQLite');
  const database = new sqlite.DatabaseSync(path, { readOnly: true });
  try {
    return database.prepare(sql).all(...values);
  } finally {
    database.close();
  }
}

/** Changes whenever the database does. Null if there is none. */
export async function databaseStamp({ files }: Host, path: string): Promise<string | null> {
  const [main, log] = await Promise.all([files.stat(path), files.stat(`${path}-wal`)]);
  return main && JSON.stringify([main, log]);
}
