import { LOCAL } from '../hosts/local';
import type { Agent, Board } from '../model/board';
import { oneLine } from '../model/text';
import { fullName, locationOf } from '../model/wording';
import type { Monitor } from '../monitor/monitor';
import type { PaneRef } from './jump';

/** Run inside tmux, a pane id means one of that server. */
function isInside(socket: string): boolean {
  return process.env.TMUX?.startsWith(`${socket},`) ?? false;
}

/** The one agent that an agent id, a pane id or a session name means. */
export function resolveTarget(target: string, board: Board, monitor: Monitor): Agent {
  const inSession = (agent: Agent): boolean =>
    monitor.row(agent.id)?.sighting.pane.places.some((at) => at.sessionName === target) ?? false;
  const open = board.agents.filter((agent) => agent.state !== 'closed');
  const candidates = [
    board.agents.filter((agent) => agent.id === target),
    open.filter(
      ({ host, tmux }) => tmux?.pane === target && host === LOCAL && isInside(tmux.socket),
    ),
    open.filter((agent) => agent.tmux?.pane === target),
    open.filter(inSession),
    board.agents.filter((agent) => agent.tmux?.pane === target || inSession(agent)),
  ].find((matches) => matches.length > 0);
  const [only, ...others] = candidates ?? [];
  if (only === undefined) {
    const [problem] = board.problems;
    if (problem && monitor.servers.length === 0) throw new Error(problem.message);
    throw new Error(`No agent matches "${oneLine(target)}". "panelight status" lists them.`);
  }
  if (others.length === 0) return only;
  const lines = [only, ...others].map((agent) =>
    oneLine(
      `${agent.id} ${agent.tmux?.pane} ${agent.kind} ${fullName(agent)} (${locationOf(agent)} on ${agent.host}, ${agent.tmux?.socket})`,
    ),
  );
  throw new Error(`"${oneLine(target)}" matches several agents:\n  ${lines.join('\n  ')}`);
}

/** The one pane with this id, whether or not it holds an agent. This machine's come first. */
export function resolvePane(id: string, monitor: Monitor): PaneRef {
  const spots = monitor.feeds.flatMap(({ tmux, listing }) =>
    (listing?.panes ?? []).filter((pane) => pane.id === id).map((pane) => ({ tmux, pane })),
  );
  const local = spots.filter(({ tmux }) => tmux.host.isLocal);
  const inside = local.filter(({ tmux }) => isInside(tmux.socket));
  const [only, ...others] = [inside, local, spots].find((some) => some.length > 0) ?? [];
  if (only === undefined) throw new Error(`tmux has no pane ${oneLine(id)}.`);
  if (others.length === 0) return only;
  const sockets = [only, ...others].map(({ tmux }) => tmux.socket).join(', ');
  throw new Error(
    `Several servers have a pane ${id}: ${sockets}. Run this inside the one you mean.`,
  );
}
