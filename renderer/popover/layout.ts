// What the list shows, and in which order.
import { queuedAgents, type Agent, type Board } from '../../main/model/board';
import { groupsOf, type Group as BoardGroup } from '../../main/model/groups';
import { STATE_LABELS, STATES, type State } from '../../main/model/states';
import { detailOf, projectName } from '../../main/model/wording';
import { whereabouts } from './phrases';

export interface Entry {
  /** An agent in the queue has two entries: a need and a row. */
  key: string;
  agent: Agent;
  /** Set if the entry stays only because the layout is held: the agent as it last was. */
  was?: Agent;
  /** Set while the layout is held: the agent as it was when the row was put in its group. */
  placed?: Agent;
}

export interface Layout {
  needs: Entry[];
  rows: Entry[];
}

export interface Group extends Omit<BoardGroup, 'agents'> {
  rows: Entry[];
}

export function layoutOf(board: Board): Layout {
  return {
    needs: queuedAgents(board).map((agent) => ({ key: `need-${agent.id}`, agent })),
    rows: board.agents.map((agent) => ({ key: `row-${agent.id}`, agent })),
  };
}

/**
 * Updates the entries of an earlier layout without moving, adding or removing any. Only agents in
 * `handled` may enter or leave the queue, or lose a row, because the user asked for that change.
 * When one leaves, the queue moves anyway, so the rest of `wanted` joins it at the end.
 */
export function holdLayout(
  held: Layout,
  board: Board,
  handled: ReadonlySet<string>,
  wanted = layoutOf(board),
): Layout {
  const live = new Map(board.agents.map((agent) => [agent.id, agent]));
  const refresh = (agent: Agent): Agent =>
    live.get(agent.id) ?? { ...agent, state: 'closed', question: null, activity: null };
  const kept = held.needs.flatMap(({ key, agent, was }): Entry[] => {
    if (board.queue.includes(agent.id)) return [{ key, agent: refresh(agent) }];
    return handled.has(agent.id) ? [] : [{ key, agent: refresh(agent), was: was ?? agent }];
  });
  const isMoving = kept.length < held.needs.length;
  const added = wanted.needs.filter(
    ({ key, agent }) => (isMoving || handled.has(agent.id)) && !kept.some((one) => one.key === key),
  );
  return {
    needs: [...(isMoving ? kept.filter(({ was }) => !was) : kept), ...added],
    rows: held.rows
      .filter(({ agent }) => live.has(agent.id) || !handled.has(agent.id))
      .map(({ key, agent, placed = agent }) => ({
        key,
        agent: refresh(agent),
        placed,
        ...(!live.has(agent.id) && { was: agent }),
      })),
  };
}

/** How many agents have no entry in the queue or no row yet because the layout is held. */
export function countHeldBack(layout: Layout, board: Board): number {
  const shown = new Set([...layout.needs, ...layout.rows].map(({ key }) => key));
  const { needs, rows } = layoutOf(board);
  const missing = [...needs, ...rows].filter(({ key }) => !shown.has(key));
  return new Set(missing.map(({ agent }) => agent.id)).size;
}

function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Keeps the agents that have every word of the filter somewhere in what their row shows. */
export function filterLayout(
  layout: Layout,
  filter: string,
  kindLabel: (kind: string) => string,
): Layout {
  const words = fold(filter).split(/\s+/).filter(Boolean);
  if (words.length === 0) return layout;
  const matches = ({ agent }: Entry): boolean => {
    const text = fold(
      [
        agent.name,
        projectName(agent),
        agent.kind,
        kindLabel(agent.kind),
        whereabouts(agent),
        agent.group.name,
        agent.branch,
        agent.title,
        agent.state,
        STATE_LABELS[agent.state],
        detailOf(agent),
      ].join('\n'),
    );
    return words.every((word) => text.includes(word));
  };
  return { needs: layout.needs.filter(matches), rows: layout.rows.filter(matches) };
}

export function groupRows(rows: Entry[]): Group[] {
  const byId = new Map(rows.map((row) => [row.agent.id, row]));
  return groupsOf(rows.map(({ agent, placed }) => placed ?? agent)).map(({ agents, ...group }) => ({
    ...group,
    rows: agents.flatMap(({ id }) => byId.get(id) ?? []),
  }));
}

/** Worst first. */
export function countStates(rows: Entry[]): { state: State; count: number }[] {
  return STATES.map((state) => ({
    state,
    count: rows.filter(({ agent }) => agent.state === state).length,
  })).filter(({ count }) => count > 0);
}
