// Reading the board, and finding what a target means.
import { paneKeyOf } from '../../actions/jump';
import { poll } from '../../actions/poll';
import { findTarget, resolvePane, resolveTarget } from '../../actions/target';
import { onUpdates } from '../../actions/wait';
import { kindOfDaemon } from '../../agents/process/parent-agent';
import type { Host } from '../../hosts/host';
import type { Handlers } from '../../model/api';
import type { BOARD_OPERATIONS } from '../../model/api/operations';
import type { Agent, Board } from '../../model/board';
import type { Discovery } from '../../monitor/discovery/discovery';
import { shortHash } from '../../monitor/short-hash';
import type { AgentList } from '../../monitor/state/agent-list';

interface Parts {
  board: () => Board;
  agents: AgentList;
  discovery: Pick<Discovery, 'servers' | 'readableAgents'>;
  local: Host;
  refreshAll: () => Promise<void>;
  listeners: Set<() => void>;
}

/** Longer than the end of a turn or of a dialog is debounced. */
const DEBOUNCE_MS = 1000;
const DEBOUNCE_POLL_MS = 25;

export function boardHandlers(parts: Parts): Handlers<typeof BOARD_OPERATIONS> {
  const { board, agents, discovery, local, refreshAll, listeners } = parts;

  /** Waits until these agents are no longer about to change to a known state. */
  async function debounced(ids: string[]): Promise<void> {
    const isStable = (id: string): boolean =>
      (agents.running.get(id)?.track.pending?.state ?? 'unknown') === 'unknown';
    await poll(() => ids.every(isStable), DEBOUNCE_MS, DEBOUNCE_POLL_MS);
  }

  return {
    async getBoard() {
      // After `answer`, a script must not be shown the request that it has just answered.
      const blocked = [...agents.running].filter(([, { track }]) => track.state === 'blocked');
      await debounced(blocked.map(([id]) => id));
      return board();
    },
    nextBoard({ after }, isWanted) {
      let checked: Board | undefined;
      return onUpdates(listeners, isWanted, () => {
        if (board() === checked) return null;
        checked = board();
        const digest = shortHash(JSON.stringify(checked));
        return digest === after ? null : { board: checked, digest };
      });
    },
    async findAgent(target) {
      // An agent that has only just started, outside tmux or on another host, is found more slowly.
      const exactly = { ...target, allowsPrefix: false };
      if (findTarget(exactly, board(), agents).length === 0) await refreshAll();
      const { id } = resolveTarget(target, board(), agents, discovery.servers);
      // A command acts on the state that the screen shows, not on one that is about to end.
      await debounced([id]);
      return agentOn(board(), id);
    },
    findCallingAgent: () => callingAgent(agents, local),
    listRecipients: () => recipientsOn(board(), discovery),
    findPane: (target) => paneKeyOf(resolvePane(target, discovery.servers)),
  };
}

export function agentOn({ agents }: Board, id: string): Agent {
  const agent = agents.find((one) => one.id === id);
  if (agent === undefined) throw new Error('That agent has gone.');
  return agent;
}

export function recipientsOn(board: Board, discovery: Pick<Discovery, 'readableAgents'>): Agent[] {
  const ids = discovery
    .readableAgents()
    .flatMap(({ agent }) => (agent.kind.isShell ? [] : agent.id));
  return board.agents.filter(({ id }) => ids.includes(id));
}

/** By process first, since a child inherits its parent's `TMUX_PANE`. */
async function callingAgent(agents: AgentList, local: Host): Promise<string> {
  const scan = await local.processes.snapshot();
  const here = [...agents.running].filter(([, { card }]) => card.host === local.name);
  for (const pid of scan.ancestors(process.pid)) {
    const daemon = kindOfDaemon(scan.details(pid)?.argv);
    if (daemon) {
      // A daemon descends from the first pane, and has its variables, whichever it works for.
      const conversation = process.env[daemon.conversationVariable ?? ''];
      const caller = here.find(([, { card }]) => card.conversation === conversation);
      if (caller) return caller[0];
      throw new Error(
        `This runs under ${daemon.label}'s daemon, which serves every pane. Give a target.`,
      );
    }
    const found = here.find(([, { card }]) => card.process?.pid === pid);
    if (found) return found[0];
  }
  const { TMUX = '', TMUX_PANE } = process.env;
  const inPane = here.find(
    ([, { card }]) => card.place?.pane === TMUX_PANE && TMUX.startsWith(`${card.place?.socket},`),
  );
  if (inPane) return inPane[0];
  throw new Error('No agent runs this command, and none is in its pane. Give a target.');
}
