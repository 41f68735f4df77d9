// Restarting a running agent, and resuming a closed one. Each gives its plan until that is agreed to.
import { paneKeyOf, type PaneRef } from '../../actions/jump';
import { LiveAgent } from '../../actions/live-agent';
import type { ActionLocks } from '../../actions/locks';
import { planRestart } from '../../actions/restart';
import { planResume } from '../../actions/resume';
import type { KindSet } from '../../agents/kind-set';
import type { Handlers } from '../../model/api';
import type { RELAUNCH_OPERATIONS, Relaunched } from '../../model/api/operations';
import type { Edit } from '../../model/edit';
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

  return {
    async restart({ id, agreed }, isWanted) {
      refuseInDemo(home, 'restart an agent');
      const { agent, card } = agents.requirePane(id);
      const { plan, run } = await planRestart(new LiveAgent(agent, isWanted), card, kinds());
      return plan.basis === agreed ? relaunched(await locked(id, run)) : plan;
    },

    resume({ id, agreed }) {
      refuseInDemo(home, 'resume an agent');
      // Read first, since the closed row goes as soon as the resumed agent is found.
      const episode = episodeOf(agents, id, now());
      const card = agents.closed.get(id)?.card;
      if (card === undefined) throw new Error('That agent is still running.');
      const host = discovery.requireHost(card.host);
      // With no command on its card, the settings may name its wrapper.
      const { tmuxPath, actions } = card.launch
        ? settingsFile.settings
        : settingsFile.requireKnown();
      const configured = actions.commands[card.kind];
      const context = { host, tmuxPath, configured, servers: discovery.answering, kinds: kinds() };
      // Making the plan may already type in its old shell.
      return locked(id, async () => {
        const { plan, run } = await planResume(id, card, context);
        if (plan.notes.length > 0 && plan.basis !== agreed) return plan;
        const resumed = relaunched(await run());
        submit({ type: 'dismiss', ...episode });
        return resumed;
      });
    },
  };
}

function relaunched(where: PaneRef): Relaunched {
  return { pane: where.pane.id, paneKey: paneKeyOf(where) };
}
