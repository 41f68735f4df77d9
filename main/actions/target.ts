import type { Agent, Board } from '../model/board';
import { oneLine } from '../model/text';
import { fullName, locationOf } from '../model/wording';
import type { Monitor } from '../monitor/monitor';

/** The one agent that an agent id, a pane id or a session name means. */
export function resolveTarget(target: string, board: Board, monitor: Monitor): Agent {
  if (monitor.listing === null) throw new Error(board.problems[0]?.message);
  const inSession = (agent: Agent): boolean =>
    monitor.row(agent.id)?.sighting.pane.places.some((at) => at.sessionName === target) ?? false;
  const candidates = [
    board.agents.filter((agent) => agent.id === target),
    board.agents.filter((agent) => agent.tmux?.pane === target),
    board.agents.filter(inSession),
  ].find((matches) => matches.length > 0);
  const [only, ...others] = candidates ?? [];
  if (only === undefined) {
    throw new Error(`No agent matches "${oneLine(target)}". "panelight status" lists them.`);
  }
  if (others.length === 0) return only;
  const lines = [only, ...others].map((agent) =>
    oneLine(
      `${agent.id} ${agent.tmux?.pane} ${agent.kind} ${fullName(agent)} (${locationOf(agent)})`,
    ),
  );
  throw new Error(`"${oneLine(target)}" matches several agents:\n  ${lines.join('\n  ')}`);
}
