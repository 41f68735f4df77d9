// Puts children under their parents and rows into groups, in an order that no state changes. Pure.
import { LOCAL } from '../../hosts/local';
import type { Agent } from '../../model/board';
import { groupsOf, type Group } from '../../model/groups';
import type { Settings } from '../../model/settings';
import { lastSegment } from '../../model/wording';

const collator = new Intl.Collator('en', { numeric: true });

/** Fills in `parent` and `group`, and adds each running child to its parent's `subagents`. */
export function arrange(
  agents: Agent[],
  ancestorsOf: (id: string) => string[],
  groupBy: Settings['groupBy'],
): Agent[] {
  const byId = new Map(agents.map((agent) => [agent.id, agent]));
  const topOf = (agent: Agent, seen: Agent[] = []): Agent => {
    // A running child does not sink with a parent that has closed.
    const above = ancestorsOf(agent.id)
      .flatMap((id) => byId.get(id) ?? [])
      .find((one) => !seen.includes(one) && (isOpen(one) || !isOpen(agent)));
    return above ? topOf(above, [...seen, agent]) : agent;
  };
  const families = new Map<Agent, Agent[]>();
  for (const agent of agents.toSorted(byLastPrompt)) {
    const top = topOf(agent);
    families.set(top, [...(families.get(top) ?? []), ...(top === agent ? [] : [agent])]);
  }
  const rows = [...families]
    .sort(([a], [b]) => byLastPrompt(a, b))
    .flatMap(([top, children]) => {
      const group = groupOf(top, groupBy);
      const subagents = top.subagents + children.filter(isOpen).length;
      return [
        { ...top, group, subagents },
        ...children.map((child) => ({ ...child, group, parent: top.id })),
      ];
    });
  return groupsOf(rows)
    .sort(byPlace)
    .flatMap((group) => group.agents);
}

function isOpen(agent: Agent): boolean {
  return agent.closedAt === null;
}

function groupOf(
  { tmux, repository, project, cwd }: Agent,
  by: Settings['groupBy'],
): Agent['group'] {
  if (by === 'session') return { name: tmux?.session ?? 'Outside tmux', path: null };
  const path = repository ?? project ?? cwd;
  return { name: path === null ? 'Elsewhere' : lastSegment(path), path };
}

function byPlace(a: Group, b: Group): number {
  const hostOf = ({ host }: Group): string => (host === LOCAL ? '' : host);
  return (
    Number(a.closed) - Number(b.closed) ||
    collator.compare(hostOf(a), hostOf(b)) ||
    collator.compare(a.path ?? a.name, b.path ?? b.name)
  );
}

function byLastPrompt(a: Agent, b: Agent): number {
  const promptOf = ({ lastPromptAt }: Agent): number =>
    lastPromptAt ? Date.parse(lastPromptAt) : 0;
  const placeOf = ({ tmux }: Agent): string =>
    tmux ? `0 ${tmux.session} ${tmux.window} ${tmux.paneIndex}` : '1';
  return (
    Number(isOpen(b)) - Number(isOpen(a)) ||
    promptOf(b) - promptOf(a) ||
    collator.compare(placeOf(a), placeOf(b)) ||
    collator.compare(a.id, b.id)
  );
}
