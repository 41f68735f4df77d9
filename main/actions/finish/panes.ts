// Finds and closes the panes of a task's session that have no use once its worktree has gone.
import type { Card } from '../../model/agent-card';
import type { ProcessNode } from '../../model/process';
import { paneOf } from '../../monitor/state/closed-agents';
import type { Pane } from '../../tmux/listing';
import type { TmuxServer } from '../../tmux/server';
import { listIfRunning } from '../../tmux/sessions';
import { isIdleShell } from '../shell-prompt';

export interface SessionPanes {
  session: string;
  closing: Pane[];
  /** How many panes run something else, or are in another folder. */
  staying: number;
}

export function isWithin(folder: string, path: string | null): boolean {
  return path !== null && `${path}/`.startsWith(`${folder}/`);
}

/** `isOwn` says that the agent's pane still runs the agent, or has done so until a moment ago. */
export async function sessionPanes(
  tmux: TmuxServer,
  card: Card,
  worktree: string,
  isOwn: boolean,
): Promise<SessionPanes | null> {
  const listing = await listIfRunning(tmux);
  if (!card.place || listing?.server !== card.place.server) return null;
  const own = paneOf(card, listing);
  const session = own?.places[0].sessionName ?? card.place.session;
  const panes = listing.panes.filter(({ places }) =>
    places.some((at) => at.sessionName === session),
  );
  const table = await tmux.host.processes.snapshot();
  const closing = panes.filter((pane) => {
    const program = table.tree(pane.pid);
    // tmux lists a pane for a moment after its program has ended, and with no folder while it ends.
    if (pane.exit || !program) return pane === own;
    if (hasSuspendedJob(program)) return false;
    if (pane === own && isOwn) return pane.cwd === '' || isWithin(worktree, pane.cwd);
    return isWithin(worktree, pane.cwd) && isIdleShell(program);
  });
  return { session, closing, staying: panes.length - closing.length };
}

export async function closePanes(tmux: TmuxServer, panes: Pane[]): Promise<void> {
  for (const { id, pid } of panes) {
    // A restarted server reuses pane ids.
    const isThere = async (): Promise<boolean> =>
      (await listIfRunning(tmux))?.panes.some((one) => one.id === id && one.pid === pid) ?? false;
    if (!(await isThere())) continue;
    await tmux.run([['kill-pane', '-t', id]]).catch(async (error: unknown) => {
      // Killing the last pane ends the server before it can reply.
      if (await isThere()) throw error;
    });
  }
}

function hasSuspendedJob({ stopped, children }: ProcessNode): boolean {
  return stopped || children.some(hasSuspendedJob);
}
