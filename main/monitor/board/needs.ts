import type { Agent, Board } from '../../model/board';
import type { Episode } from '../../model/facts';
import type { Verdict } from '../../model/verdict';
import type { AgentList } from '../state/agent-list';
import type { SeenTracker } from '../state/seen-tracker';
import { isSettling } from '../state/track';

/** An episode, with what deciding on an alert takes beyond the board. */
export interface Need {
  agent: Agent;
  episode: Episode;
  /** The screen has shown it for more than a flicker, and it is known who is looking. */
  steady: boolean;
  noticedAt: number;
  looking: boolean;
  usageLimit: boolean;
  dialog: Verdict['dialog'];
}

export function needsOf(
  board: Board,
  agents: AgentList,
  seen: Pick<SeenTracker, 'isInView' | 'isAskingAbout'>,
): Need[] {
  return board.agents.flatMap((agent) => {
    const track = agents.running.get(agent.id)?.track;
    const episode = agents.factsOf(agent.id)?.episode;
    if (!episode) return [];
    const isUnsure = (track && isSettling(track)) || seen.isAskingAbout(agent.id);
    return {
      agent,
      episode,
      steady: agent.state !== 'unknown' && !isUnsure,
      noticedAt: track?.noticedAt ?? episode.since,
      looking: seen.isInView(agent.id),
      usageLimit: Boolean(track?.verdict.limit),
      dialog: track?.verdict.dialog ?? null,
    };
  });
}
