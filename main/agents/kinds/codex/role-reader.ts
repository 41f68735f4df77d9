// Each window of an editor starts a server, which is an agent only while it has a thread open.
import { openFilesOf } from '../../process/open-files';
import { isServer, type Role, type RoleReader } from '../../process/roles';
import { threadsAmong } from './records/thread-finder';
import { Threads } from './records/threads';
import { codexRoles } from './roles';

/** It also lets go of its threads as it exits, and must then leave a closed row. */
const EXITING_MS = 2000;

export const roleReaderOf: RoleReader = (host, first) => {
  if (!isServer(first, codexRoles))
    return Promise.resolve(() => Promise.resolve({ type: 'agent' }));
  // Only heads are read, by their whole paths, so Codex's folder is not needed.
  const threads = new Threads(host, '');
  let role: Role = { type: 'spare' };
  let emptySince: number | null = null;

  async function read(paths: string[], conversation?: string | null): Promise<Role> {
    const held = await threadsAmong(paths, threads);
    const shown = held.find(({ id }) => id === conversation) ?? held.at(-1);
    if (shown === undefined) {
      emptySince ??= performance.now();
      return performance.now() - emptySince < EXITING_MS ? role : { type: 'spare' };
    }
    emptySince = null;
    return { type: 'agent', cwd: (await threads.headOf(shown.path))?.cwd ?? null };
  }

  // A process whose files cannot be listed keeps its role.
  return Promise.resolve(async (process, conversation) => {
    const paths = await openFilesOf(host, process).catch(() => []);
    if (paths.length > 0) role = await read(paths, conversation).catch(() => role);
    return role;
  });
};
