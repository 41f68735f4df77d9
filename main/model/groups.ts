// Groups the rows of a board, and tells when an agent's prompt cache has expired.
import type { Agent } from './board';

export interface Group {
  key: string;
  /** The repository's or folder's name, or the tmux session's. */
  name: string;
  /** Null for a tmux session. */
  path: string | null;
  host: string;
  /** Every agent in the group is closed. Such groups are listed last, in a dimmed section. */
  closed: boolean;
  /** In display order. An agent with a `parent` follows its parent, indented by one level. */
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

/** Whether the model's prompt cache has expired since the agent's last prompt. */
export function isCacheExpired(
  { lastPromptAt }: Agent,
  cacheMinutes: number,
  now: number,
): boolean {
  if (lastPromptAt === null || cacheMinutes === 0) return false;
  return now - Date.parse(lastPromptAt) >= cacheMinutes * 60_000;
}
