// The operations that change what Panelight remembers.
import type { Handlers } from '../../model/api';
import type { QUEUE_OPERATIONS } from '../../model/api/operations';
import { MAX_LABEL_LENGTH } from '../../model/conversations';
import { canDismiss } from '../../model/dismiss';
import type { Edit } from '../../model/edit';
import type { AgentFacts } from '../../model/facts';
import { oneLine } from '../../model/text';
import type { AgentList } from '../../monitor/state/agent-list';
import { aboutOf } from '../../monitor/state/episode';
import type { Reports } from '../../store/reports';

interface Parts {
  agents: AgentList;
  reports: Reports;
  submit: (edit: Edit) => void;
  now: () => number;
}

/** Names an agent's present episode, so that an edit cannot land on a later one. */
interface EpisodeRef {
  agent: string;
  about: string;
  at: number;
}

const MINUTE = 60_000;

export function queueHandlers({
  agents,
  reports,
  submit,
  now,
}: Parts): Handlers<typeof QUEUE_OPERATIONS> {
  function waitingEpisodeOf(id: string): EpisodeRef {
    const { episode, state } = factsOf(agents, id);
    if (episode === null) throw new Error(`That agent is ${state}, and waits for nobody.`);
    return episodeOf(agents, id, now());
  }

  return {
    dismiss: ({ id }) => submit({ type: 'dismiss', ...waitingEpisodeOf(id) }),
    dismissAll({ ids }) {
      const dismissed = ids.filter((id) => {
        const facts = agents.factsOf(id);
        return facts?.episode && canDismiss({ state: facts.state, seen: facts.episode.seen });
      });
      const episodes = dismissed.map(waitingEpisodeOf);
      for (const episode of episodes) submit({ type: 'dismiss', ...episode });
      return dismissed;
    },
    markUnseen({ id }) {
      const isIdle = factsOf(agents, id).state === 'idle';
      const episode = isIdle ? episodeOf(agents, id, now()) : waitingEpisodeOf(id);
      submit({ type: 'mark-unseen', ...episode });
    },
    snooze: ({ id, minutes }) =>
      submit({ type: 'snooze', ...waitingEpisodeOf(id), until: now() + minutes * MINUTE }),
    setMuted({ id, muted }) {
      factsOf(agents, id);
      submit({ type: 'mute', agent: id, muted });
    },
    setLabel({ id, label }) {
      if (label.length > MAX_LABEL_LENGTH) {
        throw new Error(`A label has at most ${MAX_LABEL_LENGTH} characters.`);
      }
      factsOf(agents, id);
      const conversation = agents.cardOf(id)?.conversation ?? null;
      submit({ type: 'label', agent: id, conversation, label: oneLine(label) || null });
    },
    forget({ id }) {
      factsOf(agents, id);
      if (agents.running.has(id)) throw new Error('That agent is still running.');
      submit({ type: 'forget', agent: id });
    },
    pause: ({ minutes }) =>
      submit({ type: 'pause', until: minutes === null ? null : now() + minutes * MINUTE }),
    unpause: () => submit({ type: 'unpause' }),
    report({ id, state, reason }) {
      if (!agents.running.has(id)) throw new Error('That agent is no longer running.');
      reports.post({ agent: id, state, reason });
    },
  };
}

export function episodeOf(agents: AgentList, id: string, now: number): EpisodeRef {
  return { agent: id, at: now, about: aboutOf(factsOf(agents, id).episode) };
}

function factsOf(agents: AgentList, id: string): AgentFacts {
  const facts = agents.factsOf(id);
  if (facts === undefined) throw new Error('That agent has gone.');
  return facts;
}
