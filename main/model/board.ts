import type { AgentContext } from './actions';
import type { Question } from './question';
import type { Activity, State } from './states';

export const BOARD_VERSION = 1;

export type { Effect, Missing, Question } from './question';

/** Where an agent lives. `terminal` is any terminal or multiplexer outside tmux. */
export type Place = 'tmux' | 'terminal' | 'editor' | 'background' | 'none';

/** How many tokens the conversation holds. `limit` is null where the agent does not tell it. */
export interface ContextUse {
  used: number;
  limit: number | null;
}

/** How much of a quota is used, by the agent's own account. */
export interface Usage {
  kind: string;
  host: string;
  windowMinutes: number;
  usedPercent: number;
  resetsAt: string;
}

export interface PaneLocation {
  socket: string;
  session: string;
  window: number;
  /** The pane id, such as `%3`. */
  pane: string;
  paneIndex: number;
}

/** What a row says about an agent's conversation, its parent and children, and its group. */
export interface AgentConversation {
  /** The name that the user gave the agent. If set, `name` has the same value. */
  label: string | null;
  /** The title that the conversation gave itself. */
  title: string | null;
  /** The main checkout of the repository. It differs from `project` in a linked worktree. */
  repository: string | null;
  /** Null outside a repository, and on a detached head. */
  branch: string | null;
  /**
   * The heading above the row: a repository, a folder or a tmux session. A child has its parent's.
   */
  group: { name: string; path: string | null };
  /** The agent has no pane of its own, so `tmux` is null and actions on a pane are refused. */
  headless: boolean;
  /**
   * Another agent started this one. It stays true after that agent has gone and `parent` is null.
   */
  child: boolean;
  /** The number of its working subagents plus its running child agents. */
  subagents: number;
  /** When its process was found gone. Its state is then `closed`, or `error` after a crash. */
  closedAt: string | null;
  /** The agent has exited, and its conversation can be resumed. */
  resumable: boolean;
  /** It went down with its tmux server or the machine, so `resume --all` would bring it back. */
  interrupted: boolean;
}

/** One row. Times are ISO 8601 strings. */
export interface Agent extends AgentContext, AgentConversation {
  id: string;
  kind: string;
  state: State;
  since: string;
  name: string;
  host: string;
  muted: boolean;
  seen: boolean;
  snoozedUntil: string | null;
  /** Why it is in this state, for people: an error's message, or the kind of dialog. */
  reason: string | null;
  summary: string | null;
  activity: Activity | null;
  /** Background shells or tasks are running while the agent is at its prompt. */
  background: boolean;
  /** When the usage limit that stopped it ends, where the screen says so. */
  resetsAt: string | null;
  cwd: string | null;
  project: string | null;
  pid: number | null;
  /** The agent's own id for its conversation. */
  conversation: string | null;
  /** The row's clock counts from this time, and the rows of a group are sorted by it. */
  lastPromptAt: string | null;
  /** The id of the top-level agent that this row is nested under, even for a grandchild. */
  parent: string | null;
  place: Place;
  tmux: PaneLocation | null;
  context: ContextUse | null;
  question: Question | null;
}

export type ProblemCode =
  | 'tmux-missing'
  | 'tmux-no-server'
  | 'tmux-hung'
  | 'tmux-failed'
  | 'host-down'
  | 'settings-broken'
  | 'state-unsaved'
  | 'state-damaged'
  | 'rules-outdated'
  | 'rule-too-slow'
  | 'notifications-failed'
  | 'alert-command-failed'
  | 'phone-failed'
  | 'shortcut-taken'
  | 'monitor-failed';

export interface Problem {
  code: ProblemCode;
  host: string;
  message: string;
}

/** Alerts are paused. `until` is null if the pause lasts until the user ends it. */
export interface Pause {
  until: string | null;
}

/** The one snapshot that every surface draws from, and the output of `status --json`. */
export interface Board {
  version: typeof BOARD_VERSION;
  worst: State | null;
  /** Ids of the agents that need a person: worst first, then longest waiting. */
  queue: string[];
  /** In display order, which does not depend on the agents' states. */
  agents: Agent[];
  problems: Problem[];
  pause: Pause | null;
  usage: Usage[];
}

export const EMPTY_BOARD: Board = {
  version: BOARD_VERSION,
  worst: null,
  queue: [],
  agents: [],
  problems: [],
  pause: null,
  usage: [],
};

export function queuedAgents(board: Board): Agent[] {
  const byId = new Map(board.agents.map((agent) => [agent.id, agent]));
  return board.queue.flatMap((id) => byId.get(id) ?? []);
}
