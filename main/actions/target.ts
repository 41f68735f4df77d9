// Resolves the target of a command to an agent or a pane. Pure.
import { LOCAL } from '../hosts/local';
import type { Agent, Board } from '../model/board';
import { oneLine } from '../model/text';
import { fullName, locationOf } from '../model/wording';
import type { WatchedServer } from '../monitor/discovery/watched-server';
import type { AgentList } from '../monitor/state/agent-list';
import type { PaneRef } from './jump';

export interface Target {
  /** An agent id, a pane id, a session name, `session:window[.pane]`, a name or a label. */
  target: string;
  /** The caller's `$TMUX`. Inside tmux, a pane id means a pane of that server. */
  tmux?: string | undefined;
  prefersClosed?: boolean | undefined;
  allowsPrefix?: boolean | undefined;
}

type Agents = Pick<AgentList, 'inPane' | 'cardOf'>;

/** The agents that match the target best. */
export function findTarget(wanted: Target, board: Board, agents: Agents): Agent[] {
  const { target, prefersClosed, allowsPrefix } = wanted;
  const byId = findById(wanted, board, agents);
  // An agent chooses its own title, which must not draw what was meant for a pane.
  if (byId.length > 0 || target === '' || /^%\d+$/.test(target)) return byId;

  const tests: ((agent: Agent) => boolean)[] = [
    (agent) => locationsOf(agent, agents).includes(target),
    (agent) => namesOf(agent).includes(target),
  ];
  // `status` cuts a long name or location short.
  const start = /^(.+)…$/s.exec(target)?.[1];
  if (start !== undefined) {
    const textsOf = (agent: Agent): string[] => [fullName(agent), ...locationsOf(agent, agents)];
    tests.push((agent) => textsOf(agent).some((text) => text.startsWith(start)));
  }
  if (allowsPrefix) tests.push((agent) => namesOf(agent).some((name) => name.startsWith(target)));
  // The session that `new` makes ends with its agent, and its task has still to be finished.
  tests.push(({ closedAt, tmux }) => closedAt !== null && tmux?.session === target);
  const matches = tests.map((test) => board.agents.filter(test)).find((some) => some.length > 0);
  const isPreferred = ({ closedAt, state }: Agent): boolean =>
    prefersClosed ? closedAt !== null : closedAt === null && state !== 'closed';
  return matches?.some(isPreferred) ? matches.filter(isPreferred) : (matches ?? []);
}

/** A label, where there is one, is also the agent's `name`. */
function namesOf(agent: Agent): string[] {
  return [fullName(agent), oneLine(agent.name)];
}

/** `session:window` and `session:window.pane`, for each session that has the agent's window. */
function locationsOf({ id, tmux }: Agent, agents: Agents): string[] {
  if (tmux === null) return [];
  const linked = agents.inPane(id)?.agent.pane.places ?? [];
  return [
    `${tmux.session}:${tmux.window}`,
    ...linked.map(({ sessionName, windowIndex }) => `${sessionName}:${windowIndex}`),
  ].flatMap((window) => [window, `${window}.${tmux.paneIndex}`]);
}

/** By agent id, pane id or session name. These come before any other meaning. */
function findById(wanted: Target, board: Board, agents: Agents): Agent[] {
  const { target, prefersClosed } = wanted;
  const inSession = ({ id }: Agent): boolean =>
    agents.inPane(id)?.agent.pane.places.some((at) => at.sessionName === target) ?? false;
  const wasThere = ({ id, closedAt }: Agent): boolean => {
    const place = agents.cardOf(id)?.place;
    return closedAt !== null && (place?.pane === target || place?.session === target);
  };
  const open = board.agents.filter((agent) => agent.state !== 'closed');
  const candidates = [
    prefersClosed ? board.agents.filter(wasThere) : [],
    board.agents.filter((agent) => agent.id === target),
    open.filter(
      ({ host, tmux }) => tmux?.pane === target && host === LOCAL && isInside(wanted, tmux.socket),
    ),
    open.filter((agent) => agent.tmux?.pane === target),
    open.filter(inSession),
    board.agents.filter((agent) => agent.tmux?.pane === target || inSession(agent)),
  ];
  return candidates.find((matches) => matches.length > 0) ?? [];
}

/**
 * The one agent that the target names. Throws if there is none, or lists them if there are several.
 */
export function resolveTarget(
  wanted: Target,
  board: Board,
  agents: Agents,
  servers: readonly WatchedServer[],
): Agent {
  const matches = findTarget(wanted, board, agents);
  const [[only], target] = [matches, oneLine(wanted.target)];
  if (only === undefined) {
    const [problem] = board.problems;
    if (problem && servers.every(({ listing }) => !listing)) throw new Error(problem.message);
    throw new Error(`No agent matches "${target}". "panelight status" lists them.`);
  }
  if (matches.length === 1) return only;
  const areClosed = wanted.prefersClosed && matches.every(({ closedAt }) => closedAt !== null);
  const lines = matches.map(areClosed ? describeClosed : describeRunning).map(oneLine);
  const what = areClosed ? 'closed agents' : 'agents';
  throw new Error(`"${target}" matches several ${what}:\n  ${lines.join('\n  ')}`);
}

/** The one pane with this id, whether or not it holds an agent. Local panes are preferred. */
export function resolvePane(wanted: Target, servers: readonly WatchedServer[]): PaneRef {
  const id = wanted.target;
  const panes = servers.flatMap(({ tmux, listing }) =>
    (listing?.panes ?? []).filter((pane) => pane.id === id).map((pane) => ({ tmux, pane })),
  );
  const local = panes.filter(({ tmux }) => tmux.host.isLocal);
  const inside = local.filter(({ tmux }) => isInside(wanted, tmux.socket));
  const [only, ...others] = [inside, local, panes].find((some) => some.length > 0) ?? [];
  if (only === undefined) throw new Error(`tmux has no pane ${oneLine(id)}.`);
  if (others.length === 0) return only;
  const sockets = [only, ...others].map(({ tmux }) => tmux.socket).join(', ');
  throw new Error(
    `Several servers have a pane ${id}: ${sockets}. Run this inside the one you mean.`,
  );
}

function isInside({ tmux }: Target, socket: string): boolean {
  return tmux?.startsWith(`${socket},`) ?? false;
}

function describeRunning(agent: Agent): string {
  const { id, tmux, kind, host } = agent;
  if (tmux === null) return `${id} ${kind} ${fullName(agent)} (on ${host})`;
  return `${id} ${tmux.pane} ${kind} ${fullName(agent)} (${locationOf(agent)} on ${host}, ${tmux.socket})`;
}

function describeClosed({ id, kind, name, closedAt }: Agent): string {
  return `${id} ${kind} ${name} (closed ${closedAt})`;
}
