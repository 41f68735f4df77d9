// What the list shows, and in which order.
import { queuedAgents, type Agent, type Board } from '../../main/model/board';
import { STATE_LABELS, STATES, type State } from '../../main/model/states';
import { detailOf, locationOf, projectName } from '../../main/model/wording';

export interface Entry {
  /** An agent in the queue has two entries: a card and a row. */
  key: string;
  agent: Agent;
  /** For a card whose agent left the queue while the order was held: the agent as it was. */
  was?: Agent;
}

export interface Layout {
  cards: Entry[];
  rows: Entry[];
}

export interface Group {
  key: string;
  name: string;
  path: string | null;
  rows: Entry[];
}

export function layoutOf(board: Board): Layout {
  return {
    cards: queuedAgents(board).map((agent) => ({ key: `card-${agent.id}`, agent })),
    rows: board.agents.map((agent) => ({ key: `row-${agent.id}`, agent })),
  };
}

/**
 * Fresh facts in the places of an earlier layout: nothing moves, comes or goes. The exception is
 * the card of an agent in `handled`, since the person asked for that change.
 */
export function holdLayout(held: Layout, board: Board, handled: ReadonlySet<string>): Layout {
  const live = new Map(board.agents.map((agent) => [agent.id, agent]));
  const refresh = (agent: Agent): Agent =>
    live.get(agent.id) ?? { ...agent, state: 'closed', question: null, activity: null };
  const kept = held.cards.flatMap(({ key, agent, was }): Entry[] => {
    if (board.queue.includes(agent.id)) return [{ key, agent: refresh(agent) }];
    return handled.has(agent.id) ? [] : [{ key, agent: refresh(agent), was: was ?? agent }];
  });
  const added = layoutOf(board).cards.filter(
    ({ key, agent }) => handled.has(agent.id) && !kept.some((card) => card.key === key),
  );
  return {
    cards: [...kept, ...added],
    rows: held.rows.map(({ key, agent }) => ({ key, agent: refresh(agent) })),
  };
}

/** How many agents lack their card or their row because the order is held. */
export function countHeldBack(layout: Layout, board: Board): number {
  const shown = new Set([...layout.cards, ...layout.rows].map(({ key }) => key));
  const { cards, rows } = layoutOf(board);
  const missing = [...cards, ...rows].filter(({ key }) => !shown.has(key));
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
        locationOf(agent),
        agent.state,
        STATE_LABELS[agent.state],
        detailOf(agent),
      ].join('\n'),
    );
    return words.every((word) => text.includes(word));
  };
  return { cards: layout.cards.filter(matches), rows: layout.rows.filter(matches) };
}

export function groupByProject(rows: Entry[]): Group[] {
  const groups = new Map<string, Group>();
  for (const row of rows) {
    const { host, project } = row.agent;
    const key = `${host}:${project ?? ''}`;
    const name = projectName(row.agent) ?? 'No project';
    const group = groups.get(key) ?? { key, name, path: project, rows: [] };
    group.rows.push(row);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** Worst first. */
export function countStates(rows: Entry[]): { state: State; count: number }[] {
  return STATES.map((state) => ({
    state,
    count: rows.filter(({ agent }) => agent.state === state).length,
  })).filter(({ count }) => count > 0);
}
