import type { Host } from '../../hosts/host';
import { remoteHost, remoteShell } from '../../hosts/remote';
import { plural } from '../../model/wording';
import { problemOf } from '../../monitor/discovery/watched-server';
import { list } from '../../tmux/listing';
import { locateTmux, TmuxServer } from '../../tmux/server';
import { findSockets } from '../../tmux/sockets';
import { transportTo } from '../../monitor/discovery/host-discovery';

/** Connects to a host as the monitor would. Says what is there, or throws with what is wrong. */
export async function testHost(name: string, local: Host): Promise<string> {
  const transport = transportTo(name, local);
  const shell = remoteShell(transport, local.env);
  try {
    const host = await remoteHost(transport, shell, local.env);
    await locateTmux(host, '');
    await host.processes.snapshot();
    let panes = 0;
    for (const socket of (await findSockets(host, [])).keys()) {
      const listing = await list(new TmuxServer(host, socket, () => '')).catch(() => null);
      panes += listing?.panes.length ?? 0;
    }
    return `Connected. tmux is there, with ${plural(panes, 'pane')}.`;
  } catch (cause) {
    throw new Error(problemOf(cause, name, false).message, { cause });
  } finally {
    shell.close();
  }
}
