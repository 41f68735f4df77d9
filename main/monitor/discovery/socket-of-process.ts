// Finds the tmux server in which a process runs, from the processes alone.
import { posix } from 'node:path';
import type { Host } from '../../hosts/host';
import type { ProcessSnapshot } from '../../platform/process-table';
import { socketFolder } from '../../tmux/sockets';

/** The processes of a pane and of its server. */
export interface PaneProcesses {
  server: number;
  pane: number;
}

/** Null if it cannot be told, or if the server is in a container, whose paths are not this host's. */
export async function socketOf(
  host: Host,
  scan: ProcessSnapshot,
  agent: number,
  { server, pane }: PaneProcesses,
): Promise<string | null> {
  // A wrapper may have cleared the agent's variables.
  for (const pid of new Set([pane, agent])) {
    const { TMUX = '' } = await host.inspector.variables(pid, ['TMUX']);
    const [, path, owner] = /^(.+),(\d+),-?\d+$/s.exec(TMUX) ?? [];
    if (path) return Number(owner) === server ? absolute(host, server, path) : null;
  }
  // A server keeps the command line and the variables of the client that started it.
  const line = scan.details(server)?.argv.slice(1).join('\0') ?? '';
  const options = /^(?:-[^\0cfLST]*(?:[cfLST]\0?[^\0]+)?(?:\0|$))*/.exec(line)?.[0] ?? '';
  const valueOf = (flag: string): string | undefined =>
    new RegExp(`(?:^|\\0)-[^\\0cfLST]*${flag}\\0?([^\\0]+)`).exec(options)?.[1];
  const path = valueOf('S');
  if (path) return absolute(host, server, path);
  const env = await host.inspector.variables(server, ['TMUX_TMPDIR']);
  return posix.join(socketFolder({ env, uid: host.uid }), valueOf('L') ?? 'default');
}

async function absolute(host: Host, server: number, path: string): Promise<string | null> {
  if (posix.isAbsolute(path)) return path;
  const folder = await host.inspector.directory(server);
  return folder && posix.resolve(folder, path);
}
