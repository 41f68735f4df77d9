// Going to an agent, and walking the queue.
import { jump, paneWithKey } from '../../actions/jump';
import { jumpTo, type Destination } from '../../actions/jump-outside';
import type { ActionLocks } from '../../actions/locks';
import { walkBack, walkNext, type WalkContext } from '../../actions/walk-queue';
import type { Handlers } from '../../model/api';
import type { JUMP_OPERATIONS } from '../../model/api/operations';
import { queuedAgents, type Board } from '../../model/board';
import type { Edit } from '../../model/edit';
import { canJump } from '../../model/places';
import type { Discovery } from '../../monitor/discovery/discovery';
import type { AgentList } from '../../monitor/state/agent-list';
import type { Desktop } from '../../monitor/state/in-view';
import { showMessage } from '../../tmux/select';
import { episodeOf } from './queue';

interface Parts {
  board: () => Board;
  agents: AgentList;
  discovery: Pick<Discovery, 'servers' | 'answering' | 'paneOf'>;
  desktop: Desktop;
  locks: ActionLocks;
  walkFile: string;
  submit: (edit: Edit) => void;
  now: () => number;
}

export function jumpHandlers(parts: Parts): Handlers<typeof JUMP_OPERATIONS> {
  const { board, agents, discovery, desktop, locks, walkFile, submit, now } = parts;
  const contextFor = (client: string | undefined): WalkContext => ({
    ...{ desktop, client, walkFile },
    servers: discovery.answering,
    now: now(),
  });

  function destinationOf(id: string): Destination | undefined {
    const { agent, card } = agents.running.get(id) ?? {};
    const isOutside = agent && card && agent.place !== 'tmux';
    return isOutside ? { agent, env: card.env } : discovery.paneOf(id);
  }

  return {
    async jump({ id, client }) {
      const visit = episodeOf(agents, id, now());
      await jumpTo(contextFor(client), destinationOf(id) ?? agents.requirePane(id).agent);
      if (visit.about !== '') submit({ type: 'dismiss', ...visit, at: now() });
    },
    async showPane({ pane }) {
      await jump(contextFor(undefined), await paneWithKey(discovery.answering, pane));
    },
    async walkNext({ client }) {
      const queue = queuedAgents(board())
        .filter(canJump)
        .flatMap(({ id: agent }) => {
          const { about } = episodeOf(agents, agent, now());
          const destination = destinationOf(agent);
          return destination ? { agent, about, episode: `${agent} ${about}`, destination } : [];
        });
      if (queue.length === 0 && board().queue.length > 0) {
        throw new Error('Those that need you have no pane to go to.');
      }
      // A key that is pressed quickly starts its next step before the last has moved the client.
      const { agent, about } = await locks.queue('walk', () => walkNext(contextFor(client), queue));
      submit({ type: 'dismiss', agent, about, at: now() });
    },
    walkBack: ({ client }) => locks.queue('walk', () => walkBack(contextFor(client))),
    async tellClient({ client, message }) {
      const server = discovery.servers.find(({ listing }) =>
        listing?.clients.some(({ name }) => name === client),
      );
      if (server) await showMessage(server.tmux, client, message);
    },
  };
}
