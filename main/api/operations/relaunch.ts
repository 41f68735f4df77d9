// Restarting a running agent, and resuming a closed one. Each gives its plan until that is agreed to.
import { paneKeyOf, type PaneRef } from '../../actions/jump';
import { LiveAgent } from '../../actions/live-agent';
import type { ActionLocks } from '../../actions/locks';
import { planRestart } from '../../actions/restart';
import { AlreadyResumed, planResume } from '../../actions/resume';
import type { KindSet } from '../../agents/kind-set';
import type { Handlers } from '../../model/api';
import type { RELAUNCH_OPERATIONS, Relaunched } from '../../model/api/operations';
import type { Edit } from '../../model/edit';
import type { RelaunchPlan, ResumeOutcome } from '../../model/relaunch';
import { messageOf } from '../../model/wording';
import type { Discovery } from '../../monitor/discovery/discovery';
import type { AgentList } from '../../monitor/state/agent-list';
import { refuseInDemo, type Home } from '../../store/home';
import type { SettingsFile } from '../../store/settings-file';
import { episodeOf } from './queue';

interface Parts {
  agents: AgentList;
  discovery: Pick<Discovery, 'requireHost' | 'answering'>;
  kinds: () => KindSet;
  locks: ActionLocks;
  home: Pick<Home, 'isDemo'>;
  settingsFile: Pick<SettingsFile, 'settings' | 'requireKnown'>;
  submit: (edit: Edit) => void;
  afterAction: () => void;
  now: () => number;
}

export function relaunchHandlers(parts: Parts): Handlers<typeof RELAUNCH_OPERATIONS> {
  const { agents, discovery, kinds, locks, home, settingsFile, submit, afterAction, now } = parts;

  const locked = <Result>(id: string, action: () => Promise<Result>): Promise<Result> =>
    locks.take(id, action).finally(afterAction);

  /** In the order of their windows and panes. */
  function interrupted(): string[] {
    const places = [...agents.closed].flatMap(([id, { card, interrupted }]) =>
      interrupted && card.place ? { id, ...card.place } : [],
    );
    return places
      .sort((a, b) => a.window - b.window || a.paneIndex - b.paneIndex)
      .map(({ id }) => id);
  }

  /** Runs the agent's plan if `isAgreed` accepts it. */
  function resume(
    id: string,
    isAgreed: (plan: RelaunchPlan) => boolean,
  ): Promise<{ plan: RelaunchPlan; resumed: Relaunched | null }> {
    // Read first, since the closed row goes as soon as the resumed agent is found.
    const episode = episodeOf(agents, id, now());
    const card = agents.closed.get(id)?.card;
    if (card === undefined) throw new Error('That agent is still running.');
    if (card.conversation !== null && agents.holderOf(card.conversation)?.card.place === null) {
      throw new Error('A process outside tmux still has its conversation open.');
    }
    const host = discovery.requireHost(card.host);
    // With no command on its card, the settings may name its wrapper.
    const { tmuxPath, actions } = card.launch ? settingsFile.settings : settingsFile.requireKnown();
    const configured = actions.commands[card.kind];
    const context = { host, tmuxPath, configured, servers: discovery.answering, kinds: kinds() };
    // Making the plan may already type in its old shell.
    return locked(id, async () => {
      const { plan, run } = await planResume(id, card, context);
      if (!isAgreed(plan)) return { plan, resumed: null };
      const resumed = relaunched(await run());
      submit({ type: 'dismiss', ...episode });
      submit({ type: 'leave-closed', agent: id });
      return { plan, resumed };
    });
  }

  /** One at a time, since the first may have to start the server or the session of the next. */
  async function resumeAll(ids: string[], agreed: string[]): Promise<ResumeOutcome[]> {
    const isAgreed = ({ hasWarnings, basis }: RelaunchPlan): boolean =>
      !hasWarnings || agreed.includes(basis);
    const outcomes: ResumeOutcome[] = [];
    for (const id of ids) {
      // Those before it take a while, in which the person may have resumed or declined it.
      if (!agents.closed.get(id)?.interrupted) continue;
      try {
        const { plan, resumed } = await resume(id, isAgreed);
        outcomes.push(
          resumed
            ? { id, status: 'resumed', pane: resumed.pane, notes: plan.notes }
            : { id, status: 'unconfirmed', plan },
        );
      } catch (error) {
        if (error instanceof AlreadyResumed) continue;
        outcomes.push({ id, status: 'failed', message: messageOf(error) });
      }
    }
    return outcomes;
  }

  return {
    async restart({ id, agreed }, isWanted) {
      refuseInDemo(home, 'restart an agent');
      const { agent, card } = agents.requirePane(id);
      if (card.job !== null)
        throw new Error('That agent is a background job, which its pane only shows.');
      const { plan, run } = await planRestart(new LiveAgent(agent, isWanted), card, kinds());
      return plan.basis === agreed ? relaunched(await locked(id, run)) : plan;
    },

    async resume({ id, agreed }) {
      refuseInDemo(home, 'resume an agent');
      const isAgreed = ({ notes, basis }: RelaunchPlan): boolean =>
        notes.length === 0 || basis === agreed;
      const { plan, resumed } = await resume(id, isAgreed);
      return resumed ?? plan;
    },

    resumeAll({ agreed, ids }) {
      refuseInDemo(home, 'resume an agent');
      const isChosen = (id: string): boolean => ids?.includes(id) ?? true;
      return locks.queue('resume-all', () => resumeAll(interrupted().filter(isChosen), agreed));
    },

    leaveClosed() {
      for (const agent of interrupted()) submit({ type: 'leave-closed', agent });
    },
  };
}

function relaunched(where: PaneRef): Relaunched {
  return { pane: where.pane.id, paneKey: paneKeyOf(where) };
}
