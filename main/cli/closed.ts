// The verbs about closed agents.
import type { Agent } from '../model/board';
import { oneLine } from '../model/text';
import type { Station } from '../api/station';
import { confirm, describe, type ActingOptions } from './acting';
import { intentsOf } from './edits';
import { printNotes, printPlan } from './relaunch';
import { agentOf, withBoard, type HostOptions } from './with-board';

/** A pane or a session means its closed agent here, even if others run beside that. */
function closedAgent(station: Station, target: string): Agent {
  const closed = station.board().agents.filter(({ id, closedAt }) => {
    const place = station.monitor.roster.cardOf(id)?.place;
    return closedAt !== null && (place?.pane === target || place?.session === target);
  });
  const [only, ...others] = closed;
  if (only === undefined) return agentOf(station, target);
  if (others.length === 0) return only;
  const lines = closed.map(({ id, kind, name, closedAt }) =>
    oneLine(`${id} ${kind} ${name} (closed ${closedAt})`),
  );
  throw new Error(`"${oneLine(target)}" matches several closed agents:\n  ${lines.join('\n  ')}`);
}

export function resume(target: string, options: ActingOptions): Promise<void> {
  return withBoard(options, async (station) => {
    const agent = closedAgent(station, target);
    const { plan, run } = await intentsOf(station).resume(agent.id);
    if (plan.doubtful) {
      printPlan(plan);
      await confirm(`Resume ${describe(agent)}?`, options);
    } else printNotes(plan);
    console.log((await run()).pane.id);
  });
}

export function forget(target: string, options: HostOptions): Promise<void> {
  return withBoard(options, (station) =>
    intentsOf(station).forget(closedAgent(station, target).id),
  );
}
