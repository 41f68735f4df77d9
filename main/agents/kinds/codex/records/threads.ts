// Finds Codex's threads: in its database where that can be read, else through its index file.
import type { Host } from '../../../../hosts/host';
import { parse, text } from '../../../records/json-fields';
import { GrowingFile } from '../../../records/growing-file';
import { isTitled } from '../../../records/match-by-title';
import { canQuery, query } from '../../../records/sqlite';

const HEAD_BYTES = 16 * 1024;
const DAY_MS = 86_400_000;

/** After a rewind, a second id follows the thread's. */
export const ROLLOUT =
  /\/rollout-[^/_]*-([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:_[\da-f-]{36})?\.jsonl$/;

export interface Thread {
  id: string;
  path: string;
}

interface Head {
  cwd: string | null;
  isSubagent: boolean;
}

/** An id begins with its creation time. */
export function creationTime(id: string): number {
  return parseInt(id.replace('-', '').slice(0, 12), 16) || 0;
}

/** The rollouts that were begun around these times, oldest first. They are filed by the local day. */
export async function filesAround(
  { files }: Host,
  home: string,
  times: number[],
): Promise<string[]> {
  const days = times
    .flatMap((at) => [at - DAY_MS, at, at + DAY_MS])
    .map((at) => new Date(at).toISOString().slice(0, 10).replaceAll('-', '/'));
  const paths = [];
  for (const folder of new Set(days.map((day) => `${home}/sessions/${day}`))) {
    paths.push(...(await files.list(folder)).map((name) => `${folder}/${name}`));
  }
  return paths.sort();
}

class ThreadNames extends Map<string, string> {
  take(line: string): void {
    const row = parse(line);
    const [id, name] = [text(row.id), text(row.thread_name)];
    if (id && name) this.set(id, name);
  }
}

export class Threads {
  private readonly index: GrowingFile<ThreadNames>;
  private readonly heads = new Map<string, Head>();

  constructor(
    private readonly host: Host,
    private readonly folder: string,
  ) {
    this.index = new GrowingFile(
      host.files,
      `${folder}/session_index.jsonl`,
      () => new ThreadNames(),
    );
  }

  /** Gives a value that changes when any thread is named. */
  refresh(): Promise<number | null> {
    return this.index.catchUp();
  }

  nameOf(id: string): string | null {
    return this.index.reader.get(id) ?? null;
  }

  async byTitle(title: string, cwd: string): Promise<Thread[]> {
    const stored = await this.fromDatabase(title, cwd).catch(() => []);
    if (stored.length > 0) return stored;
    const found: Thread[] = [];
    for (const [id, name] of this.index.reader) {
      const thread = isTitled(name, title) ? await this.byId(id) : null;
      if (thread && (await this.headOf(thread.path))?.cwd === cwd) found.push(thread);
    }
    return found;
  }

  /** Its newest rollout: the first, or one that a rewind made on its first day or today. */
  async byId(id: string): Promise<Thread | null> {
    const paths = await filesAround(this.host, this.folder, [creationTime(id), Date.now()]);
    const path = paths.findLast((one) => ROLLOUT.exec(one)?.[1] === id);
    return path === undefined ? null : { id, path };
  }

  /** The first record goes on for pages, with the model's instructions; its start is enough. */
  async headOf(path: string): Promise<Head | null> {
    const known = this.heads.get(path);
    if (known) return known;
    const start = (await this.host.files.read(path, 0, HEAD_BYTES))?.toString() ?? '';
    const cwd = /"cwd": ?"(?:[^"\\]|\\.)*"/.exec(start)?.[0];
    if (cwd === undefined) return null;
    const isSubagent = /"source": ?\{ ?"(?:subagent|internal)"/.test(start.split('\n', 1).join());
    const head = { cwd: text(parse(`{${cwd}}`).cwd), isSubagent };
    this.heads.set(path, head);
    return head;
  }

  private async fromDatabase(title: string, cwd: string): Promise<Thread[]> {
    if (!canQuery(this.host)) return [];
    const versions = (await this.host.files.list(this.folder)).flatMap((name) =>
      /^state_\d+\.sqlite$/.test(name) ? parseInt(name.slice('state_'.length)) : [],
    );
    const sql = 'SELECT id, name, rollout_path FROM threads WHERE archived = 0 AND cwd = ?';
    return query(`${this.folder}/state_${Math.max(...versions)}.sqlite`, sql, cwd).flatMap(
      (row) => {
        const [id, path] = [text(row.id), text(row.rollout_path)];
        return id && path && ROLLOUT.test(path) && isTitled(text(row.name), title)
          ? { id, path }
          : [];
      },
    );
  }
}
