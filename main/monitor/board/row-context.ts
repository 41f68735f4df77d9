import { parseScreen } from '../../agents/screen/classify';
import { bypassFlag, showsBypass, startedBypassed } from '../../agents/controls/start-command';
import { workDone } from '../../agents/screen/work-done';
import type { AgentContext } from '../../model/actions';
import type { Settings } from '../../model/settings';
import type { MergeRequestCache, BranchCheckout } from '../../repos/merge-request-cache';
import { GitTools } from '../../repos/git-tools';
import type { InPane } from '../state/agent-list';
import { estimate, type Estimate } from './eta';

/** What was read from an agent's screen and command line, kept until the screen changes. */
interface FromScreen extends Estimate {
  screen: string;
  state: string;
  showsBypass: boolean;
  hasBypassFlag: boolean;
}

/** What a row says beyond its state: bypassed permissions, its merge request and its progress. */
export class RowContext {
  private screens = new Map<string, FromScreen>();

  constructor(
    private readonly settings: () => Settings,
    private readonly requests: MergeRequestCache,
  ) {}

  update(rows: InPane[], now: number): void {
    const before = this.screens;
    this.screens = new Map(
      rows.map((row) => [row.agent.id, fromScreen(row, before.get(row.agent.id), now)]),
    );
  }

  of(row: InPane): AgentContext {
    const { id, kind } = row.agent;
    const { showsBypass = false, hasBypassFlag = false, eta = null } = this.screens.get(id) ?? {};
    const { launch } = row.card;
    // The launch is read more exactly than the process table, but only once there is a conversation.
    const started = launch && 'bypass' in launch ? launch.bypass : hasBypassFlag;
    const bypass = showsBypass || started;
    const bypassHint = !bypass && this.settings().actions.bypassHint ? bypassFlag(kind.id) : null;
    const branch = branchOf(row, this.settings());
    return { bypass, bypassHint, mergeRequest: branch && this.requests.known(branch), eta };
  }
}

/** The branch whose merge request its row shows, if any. */
export function branchOf({ agent, card }: InPane, { actions }: Settings): BranchCheckout | null {
  const [folder, branch] = [agent.project, card.branch];
  if (!actions.mergeRequests || folder === null || branch === null) return null;
  return { tools: GitTools.for(agent.host, folder, actions.wslTools), folder, branch };
}

function fromScreen(row: InPane, before: FromScreen | undefined, now: number): FromScreen {
  const { kind, screen, process } = row.agent;
  const { state, since } = row.track;
  if (before?.screen === screen.text && before.state === state) return before;
  const { page } = parseScreen(kind, screen);
  return {
    screen: screen.text,
    state,
    showsBypass: showsBypass(kind.id, page) ?? before?.showsBypass ?? false,
    hasBypassFlag: before?.hasBypassFlag ?? (process !== null && startedBypassed(kind.id, process)),
    ...estimate(state === 'working' ? workDone(page) : null, before, since, now),
  };
}
