// The verbs about names and closed rows.
import { resolveTarget } from '../actions/target';
import type { Agent } from '../model/board';
import { oneLine } from '../model/text';
import type { Station } from '../service/station';
import { intentsOf } from './edits';
import { withStation } from './once';

/** A pane or a session means its closed agent here, even if others run beside that. */
async function closedAgent(station: Station, target: string): Promise<Agent> {
  await station.catchUp();
  const board = station.board();
  const closed = board.agents.filter(({ id, closedAt }) => {
    const place = station.monitor.roster.cardOf(id)?.place;
    return closedAt !== null && (place?.pane === target || place?.session === target);
  });
  const [only, ...others] = closed;
  if (only === undefined) return resolveTarget(target, board, station.monitor);
  if (others.length === 0) return only;
  const lines = closed.map(({ id, kind, name, closedAt }) =>
    oneLine(`${id} ${kind} ${name} (closed ${closedAt})`),
  );
  throw new Error(`"${oneLine(target)}" matches several closed agents:\n  ${lines.join('\n  ')}`);
}

export function resume(target: string): Promise<void> {
  return withStation(async (station) => {
    const { id } = await closedAgent(station, target);
    console.log((await intentsOf(station).resume(id)).pane.id);
  });
}

export function forget(target: string): Promise<void> {
  return withStation(async (station) =>
    intentsOf(station).forget((await closedAgent(station, target)).id),
  );
}

export function label(target: string, name: string): Promise<void> {
  return withStation(async (station) => {
    await station.catchUp();
    intentsOf(station).setLabel(resolveTarget(target, station.board(), station.monitor).id, name);
  });
}
