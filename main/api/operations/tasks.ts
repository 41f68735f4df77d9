// What a task has changed, and finishing it.
import { finish, planFinish, type FinishingTask } from '../../actions/finish/finish';
import { isWithin } from '../../actions/finish/panes';
import { LiveAgent } from '../../actions/live-agent';
import type { ActionLocks } from '../../actions/locks';
import { stop } from '../../actions/stop';
import type { LocalHost } from '../../hosts/host';
import type { Card } from '../../model/agent-card';
import type { Handlers } from '../../model/api';
import type { TASK_OPERATIONS } from '../../model/api/operations';
import type { Changes } from '../../model/changes';
import type { Edit } from '../../model/edit';
import type { Discovery } from '../../monitor/discovery/discovery';
import type { AgentList } from '../../monitor/state/agent-list';
import type { Desktop } from '../../monitor/state/in-view';
import { isAtWork } from '../../monitor/state/track';
import { CheckoutChanges, checkoutRoot } from '../../repos/changes';
import { GitTools } from '../../repos/git-tools';
import { refuseInDemo, type Home } from '../../store/home';
import type { SettingsFile } from '../../store/settings-file';
import { fileWithin, openInEditor } from '../../terminals/editor';

interface Parts {
  agents: AgentList;
  discovery: Pick<Discovery, 'requireHost' | 'answering'>;
  local: LocalHost;
  desktop: Pick<Desktop, 'terminals'>;
  locks: ActionLocks;
  home: Pick<Home, 'isDemo'>;
  settingsFile: Pick<SettingsFile, 'settings'>;
  submit: (edit: Edit) => void;
  afterAction: () => void;
}

export function taskHandlers(parts: Parts): Handlers<typeof TASK_OPERATIONS> {
  const { agents, discovery, local, desktop, locks, home, settingsFile } = parts;

  function cardOf(id: string): Card {
    const card = agents.cardOf(id);
    if (card === undefined) throw new Error('That agent has gone.');
    return card;
  }

  function changesOf(id: string): Promise<CheckoutChanges> {
    const card = cardOf(id);
    const { wslTools } = settingsFile.settings.actions;
    return CheckoutChanges.of(discovery.requireHost(card.host), card, wslTools);
  }

  /** Those that cannot be reached count too, since they may still be running. */
  function othersOnHost(
    id: string,
    host: string,
    isThere: (card: Card) => boolean,
  ): Changes['sharedWith'] {
    return [...agents.running, ...agents.missing].flatMap(([other, { card }]) =>
      other !== id && card?.host === host && isThere(card)
        ? { id: other, name: agents.labels.of(other, card.conversation) ?? card.name }
        : [],
    );
  }

  function closedIn(host: string, folder: string): [string, Card][] {
    return [...agents.closed].flatMap(([id, { card }]) =>
      card.host === host && isWithin(folder, card.cwd) ? [[id, card]] : [],
    );
  }

  function conditionOf(id: string): FinishingTask['agent'] {
    if (agents.closed.has(id)) return 'closed';
    const track = agents.inPane(id)?.track;
    // A pane that shows a background job runs only its viewer.
    if (track === undefined || cardOf(id).job !== null) return 'out-of-reach';
    return isAtWork(track) || track.state === 'blocked' ? 'at-work' : 'at-rest';
  }

  async function taskOf(id: string, isWanted: () => boolean): Promise<FinishingTask> {
    refuseInDemo(home, 'finish a task');
    const card = cardOf(id);
    const host = discovery.requireHost(card.host);
    const worktree = await checkoutRoot(host, card);
    const { place } = card;
    // A suspended agent is listed as closed.
    const suspended = new Map<string, string>();
    for (const [one, { process, name }] of closedIn(card.host, worktree)) {
      const started = process && (await host.processes.startOf(process.pid));
      if (started === process?.started) suspended.set(one, `${name} (suspended)`);
    }
    return {
      ...{ card, worktree, agent: suspended.delete(id) ? 'out-of-reach' : conditionOf(id) },
      tools: GitTools.for(host, worktree, settingsFile.settings.actions.wslTools),
      tmux:
        discovery.answering.find((one) => one.host === host && one.socket === place?.socket) ??
        null,
      others: () => [
        ...othersOnHost(id, card.host, ({ cwd }) => isWithin(worktree, cwd)).map(
          ({ name }) => name,
        ),
        ...suspended.values(),
      ],
      async endAgent() {
        await stop(new LiveAgent(agents.requirePane(id).agent, isWanted));
        // Its server may end with it, which must not look like a crash to resume from.
        parts.submit({ type: 'leave-closed', agent: id });
      },
    };
  }

  return {
    async getChanges({ id }) {
      const changes = await changesOf(id);
      const { root } = changes;
      const sharedWith = othersOnHost(id, cardOf(id).host, ({ project }) => project === root);
      return { ...(await changes.list()), root, sharedWith };
    },

    getFileDiff: async ({ id, ...file }) => (await changesOf(id)).diffOf(file),

    async openInEditor({ id, path }) {
      const card = cardOf(id);
      if (card.host !== local.name)
        throw new Error(`That file is on ${card.host}, not on this machine.`);
      const file = await fileWithin(await checkoutRoot(local, card), path);
      await openInEditor(
        file,
        settingsFile.settings.actions.editor,
        local,
        await desktop.terminals(),
      );
    },

    planFinish: async ({ id, mode }, isWanted) => planFinish(await taskOf(id, isWanted), mode),

    async finish({ id, mode, agreed }, isWanted) {
      const run = async (): ReturnType<typeof finish> => {
        const task = await taskOf(id, isWanted);
        const finished = await finish(task, mode, agreed);
        // They cannot be resumed without their folder.
        for (const [agent] of closedIn(task.card.host, task.worktree)) {
          if (agent !== id) parts.submit({ type: 'leave-closed', agent });
        }
        return finished;
      };
      const finished = await locks.take(id, run).finally(parts.afterAction);
      parts.submit({ type: 'forget', agent: id });
      return finished;
    },
  };
}
