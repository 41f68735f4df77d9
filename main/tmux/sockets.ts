import { realpath } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Host } from '../hosts/host';

/** Where `tmux -L` puts its sockets. */
export function socketFolder({ env, uid }: Pick<Host, 'env' | 'uid'>): string {
  return posix.resolve(env.TMUX_TMPDIR || '/tmp', `tmux-${uid}`);
}

/** The sockets that exist, each with a stamp that changes when a new server takes its name. */
export async function findSockets(host: Host, others: string[]): Promise<Map<string, number>> {
  const folder = socketFolder(host);
  const names = (await host.files.list(folder)).filter((name) => !name.endsWith('.lock'));
  const paths = [
    ...names.map((name) => posix.join(folder, name)),
    ...others.map((path) => posix.resolve(host.home, path.replace(/^~\//, ''))),
  ];
  const sockets = new Map<string, number>();
  for (const path of new Set(paths)) {
    const stat = await host.files.stat(path);
    if (stat === null || stat.isFolder) continue;
    // By its real name, as tmux has it, so that a link to a socket is not a second server.
    sockets.set(host.isLocal ? await realpath(path).catch(() => path) : path, stat.modifiedAt);
  }
  return sockets;
}
