// Finds the agent that a draft is for, even after that agent was closed and resumed.
import type { Agent, Board } from '../../main/model/board';
import type { Draft } from '../../main/model/drafts';
import { fullName } from '../../main/model/wording';

export function addressOf(agent: Agent): Draft['to'] {
  const { id, host, kind, conversation } = agent;
  return { id, name: fullName(agent), host, kind, conversation };
}

/** The agent itself or, if it has closed, the agent that resumed its conversation. */
export function addresseeOf(to: Draft['to'], { agents }: Board): Agent | undefined {
  const own = agents.find(({ id }) => id === to.id);
  const conversation = own?.conversation ?? to.conversation;
  if (own?.closedAt === null || conversation === null) return own;
  const resumed = agents.filter(
    (agent) =>
      agent.closedAt === null &&
      agent.conversation === conversation &&
      agent.host === to.host &&
      agent.kind === to.kind,
  );
  return resumed.length === 1 ? resumed[0] : own;
}

export function draftFor(
  texts: Draft[],
  field: Draft['field'],
  agent: Agent,
  board: Board,
): Draft | undefined {
  return texts.find((draft) => draft.field === field && addresseeOf(draft.to, board) === agent);
}

export function blankDraft(field: Draft['field'], agent: Agent): Draft {
  return { key: `${agent.id} ${field} ${Date.now()}`, field, to: addressOf(agent), text: '' };
}

/** How the keys of the drafts that answer one request begin. */
export function answerPrefix(agent: string, question: string): string {
  return `${agent} answer ${question} `;
}
