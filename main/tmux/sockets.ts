import { realpath } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Host } from '../hosts/host';
import { ShellEnded } from '../hosts/shell';

/** Where `tmux -L` puts its sockets. */
export function socketFolder({ env, uid }: Pick<Host, 'env' | 'uid'>): string {
  return posix.resolve(env.TMUX_TMPDIR || '/tmp', `tmux-${uid}`);
}

/** The paths in the default socket folder, without lock files. Throws if it cannot be read. */
export async function usualSockets(host: Host): Promise<string[]> {
  const folder = socketFolder(host);
  const names = await host.files.list(folder);
  return names.filter((name) => !name.endsWith('.lock')).map((name) => posix.join(folder, name));
}

/**
 * The named sockets that exist, each with a stamp that changes when a new server takes its path.
 */
export async function stampSockets(host: Host, named: string[]): Promise<Map<string, number>> {
  const paths = named.map((path) => posix.resolve(host.home, path.replace(/^~\//, '')));
  const sockets = new Map<string, number>();
  for (const path of new Set(paths)) {
    const stat = await host.files.stat(path).catch((error: unknown) => {
      if (error instanceof ShellEnded) throw error;
      return null;
    });
    if (stat === null || stat.isFolder) continue;
    // Keyed by real path, as in tmux, so that a link to a socket does not count as a second server.
    sockets.set(host.isLocal ? await realpath(path).catch(() => path) : path, stat.modifiedAt);
  }
  return sockets;
}

export async function findSockets(host: Host, others: string[]): Promise<Map<string, number>> {
  return stampSockets(host, [...(await usualSockets(host)), ...others]);
}
