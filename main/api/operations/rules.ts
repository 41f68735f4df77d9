// Explaining how a screen was read, trying rules on the open panes, and pinning a pane to a kind.
import { openPanes, paneKeyOf, paneWithKey, type PaneRef } from '../../actions/jump';
import { resolvePane, resolveTarget } from '../../actions/target';
import { explain, resolveKinds, versionOf, type Kind } from '../../agents';
import type { KindSet } from '../../agents/kind-set';
import { HOLD_REASONS } from '../../alerts/plan';
import type { Handlers } from '../../model/api';
import type { RULE_OPERATIONS } from '../../model/api/operations';
import type { Board } from '../../model/board';
import type { Explained, PaneTrial } from '../../model/explanation';
import type { Screen } from '../../model/verdict';
import { explanationOf, type OnBoard } from '../../monitor/board/explanation';
import type { Discovery } from '../../monitor/discovery/discovery';
import type { FoundAgent } from '../../monitor/discovery/found-agent';
import type { AgentList } from '../../monitor/state/agent-list';
import type { SettingsFile } from '../../store/settings-file';
import { capture } from '../../tmux/capture';
import { setPaneOption } from '../../tmux/options';

interface Parts {
  board: () => Board;
  agents: AgentList;
  discovery: Pick<Discovery, 'servers' | 'answering' | 'readableAgents'>;
  kinds: () => KindSet;
  settingsFile: Pick<SettingsFile, 'problem'>;
  whyHeld: (agent: string) => keyof typeof HOLD_REASONS | null;
  afterAction: () => void;
}

const MAX_TRIED_PANES = 30;
const NO_SCREEN = { text: '', title: '' };

export function ruleHandlers(parts: Parts): Handlers<typeof RULE_OPERATIONS> {
  const { board, agents, discovery, kinds, settingsFile, whyHeld, afterAction } = parts;

  function explained(kind: Kind, screen: Screen, agent?: FoundAgent, onBoard?: OnBoard): Explained {
    const held = onBoard ? whyHeld(onBoard.row.agent.id) : null;
    return {
      explanation: { ...explanationOf(kind, screen, agent?.context, onBoard), held },
      whyHeld: held && HOLD_REASONS[held],
      screen,
      version: versionOf(kind, agent?.process ?? null, screen),
      settingsProblem: settingsFile.problem?.message ?? null,
    };
  }

  return {
    async explainAgent({ kind, ...wanted }) {
      const { target } = wanted;
      if (kind && /^%\d+$/.test(target)) {
        const { tmux } = resolvePane(wanted, discovery.servers);
        const screen = (await capture(tmux, [target])).get(target);
        if (screen) return explained(kinds().require(kind), screen);
      }
      const { id, state } = resolveTarget(
        { ...wanted, allowsPrefix: true },
        board(),
        agents,
        discovery.servers,
      );
      if (kind) {
        const { agent } = agents.requirePane(id);
        return explained(kinds().require(kind), agent.screen, agent);
      }
      const row = agents.running.get(id) ?? agents.requirePane(id);
      return explained(row.agent.kind, row.agent.screen ?? NO_SCREEN, row.agent, { row, state });
    },

    explainScreen: ({ kind, ...screen }) => explained(kinds().require(kind), screen),

    async tryKind({ id, draft }) {
      const kind = resolveKinds({ [id]: { ...draft, enabled: true } }).find((one) => one.id === id);
      if (kind === undefined) throw new Error(`The settings for ${id} do not make a kind.`);
      const found = new Map(
        discovery.readableAgents().map(({ agent }) => [paneKeyOf(agent), agent]),
      );
      // The kind's own panes come first.
      const rank = (ref: PaneRef): number => Number(found.get(paneKeyOf(ref))?.kind.id !== id);
      const panes = (await openPanes(discovery.answering)).sort((a, b) => rank(a) - rank(b));
      const trials: PaneTrial[] = [];
      // One at a time, so that the app goes on in between when a slow rule uses up its time limit.
      for (const ref of panes.slice(0, MAX_TRIED_PANES)) {
        trials.push(...(await tryOn(ref, kind, found.get(paneKeyOf(ref)))));
      }
      return trials;
    },

    async pinPane({ pane: key, kind }) {
      const { tmux, pane } = await paneWithKey(discovery.answering, key);
      if (kind !== null) kinds().require(kind);
      await tmux.run([setPaneOption(pane.id, '@panelight-kind', kind ?? '')]);
      afterAction();
    },
  };
}

async function tryOn(
  ref: PaneRef,
  kind: Kind,
  agent: FoundAgent | undefined,
): Promise<PaneTrial[]> {
  const { tmux, pane } = ref;
  const screen = (await capture(tmux, [pane.id])).get(pane.id);
  if (screen === undefined) return [];
  const [{ sessionName, windowIndex }] = pane.places;
  const host = tmux.host.isLocal ? '' : ` on ${tmux.host.name}`;
  const trial = {
    pane: paneKeyOf(ref),
    location: `${sessionName}:${windowIndex}.${pane.index}${host}`,
    command: pane.command,
    kind: agent?.kind.id ?? null,
    pinned: pane.pinnedKind !== '',
    screen: screen.text,
  };
  return [{ ...trial, ...explain(kind, screen, agent?.context) }];
}
