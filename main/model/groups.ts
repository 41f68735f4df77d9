// How the rows of a board fall into groups, and the clock that they are ordered by.
import type { Agent } from './board';

export interface Group {
  key: string;
  /** The repository's or folder's name, or the tmux session's. */
  name: string;
  /** Null for a tmux session. */
  path: string | null;
  host: string;
  /** Nothing runs in it. Such groups come last, for a dim section. */
  closed: boolean;
  /** In display order. One with a `parent` follows it, and is drawn at one indent. */
  agents: Agent[];
}

/** The groups of a board's agents, in display order. */
export function groupsOf(agents: readonly Agent[]): Group[] {
  const groups = new Map<string, Group>();
  for (const agent of agents) {
    const { host, group: place } = agent;
    const key = JSON.stringify([host, place.path, place.name]);
    const group = groups.get(key) ?? { key, ...place, host, closed: true, agents: [] };
    group.agents.push(agent);
    group.closed &&= agent.closedAt !== null;
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** Whether the next prompt will find the model's cache gone. */
export function cacheLapsed({ lastPromptAt }: Agent, cacheMinutes: number, now: number): boolean {
  if (lastPromptAt === null || cacheMinutes === 0) return false;
  return now - Date.parse(lastPromptAt) >= cacheMinutes * 60_000;
}
