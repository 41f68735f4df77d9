import type { Agent, Board } from '../../model/board';
import type { Episode } from '../../model/facts';
import type { Verdict } from '../../model/verdict';
import type { AgentList } from '../state/agent-list';
import { isSettling } from '../state/track';

/** An episode, with what deciding on an alert takes beyond the board. */
export interface Need {
  agent: Agent;
  episode: Episode;
  /** The screen shows it now, and has for more than a flicker. */
  steady: boolean;
  noticedAt: number;
  looking: boolean;
  usageLimit: boolean;
  dialog: Verdict['dialog'];
}

export function needsOf(
  board: Board,
  agents: AgentList,
  isInView: (id: string) => boolean,
): Need[] {
  return board.agents.flatMap((agent) => {
    const track = agents.running.get(agent.id)?.track;
    const episode = agents.factsOf(agent.id)?.episode;
    if (!episode) return [];
    return {
      agent,
      episode,
      steady: agent.state !== 'unknown' && !(track && isSettling(track)),
      noticedAt: track?.noticedAt ?? episode.since,
      looking: isInView(agent.id),
      usageLimit: Boolean(track?.verdict.limit),
      dialog: track?.verdict.dialog ?? null,
    };
  });
}
