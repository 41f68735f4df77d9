// Starts a piped command in a pane, and waits until the agent is running.
import type { KindSet } from '../../agents/kind-set';
import { PaneScanner } from '../../monitor/discovery/pane-scanner';
import type { PaneAgent } from '../../monitor/discovery/found-agent';
import type { TmuxServer } from '../../tmux/server';
import { recentOutput, respawnPane } from '../../tmux/sessions';
import { viewPane } from '../../tmux/pane-view';
import { lastLinesOf } from '../live-agent';
import { poll } from '../poll';
import { runAtPrompt } from '../shell-prompt';
import type { CommandPipe } from './command-pipe';

const START_MS = 15_000;
/** How long the agent must keep running. One that rejects its arguments also runs for a moment. */
const STEADY_MS = { drawn: 1000, blank: 4000 };
const SHOWN_LINES = 4;

/** A pane command that runs the piped command and then leaves the user a shell. */
export function thenShell({ argv }: CommandPipe): string[] {
  const line = `${argv.join(' ')}; exec "$SHELL" -l`;
  return ['sh', '-c', 'exec "$SHELL" -l -i -c "$1"', 'sh', line];
}

/**
 * Types the command only at a recognised prompt, because any other line may be a question from a
 * start-up file. Otherwise the shell is restarted with the command as its argument.
 */
export async function runInNewShell(
  tmux: TmuxServer,
  id: string,
  pipe: CommandPipe,
): Promise<void> {
  const pane = await viewPane(tmux, id);
  if (pane === null) throw new Error('The new pane closed at once.');
  if (await runAtPrompt(tmux, pane, pipe.argv.join(' '))) return;
  await respawnPane(tmux, id, thenShell(pipe), true);
}

export async function waitForAgent(
  tmux: TmuxServer,
  id: string,
  pipe: CommandPipe,
  kinds: KindSet,
  onStarted?: () => Promise<void>,
): Promise<PaneAgent> {
  const failure = `The agent did not start in pane ${id}.`;
  if (!(await pipe.sendTo(id))) {
    throw new Error(`${failure} If its shell asks something, answer it there and try again.`);
  }
  const before = (await viewPane(tmux, id))?.text.trim();
  await onStarted?.();
  const scanner = new PaneScanner(tmux, kinds, Date.now, () => 'unknown');
  let first: { id: string; at: number } | undefined;
  const outcome = await poll(async () => {
    const paneAgents = await scanner.sweep(new Set([id]));
    const pane = scanner.listing?.panes.find((one) => one.id === id);
    const agent = paneAgents.find((one) => one.pane.id === id && !one.kind.isShell);
    if (!pane || pane.exit || (first && !agent)) return 'ended';
    if (!agent) return null;
    if (first?.id !== agent.id) first = { id: agent.id, at: performance.now() };
    const hasDrawn = agent.screen.text.trim() !== before && agent.reading.verdict.rule !== null;
    return performance.now() - first.at >= STEADY_MS[hasDrawn ? 'drawn' : 'blank'] && agent;
  }, START_MS);
  if (outcome !== null && outcome !== 'ended') return outcome;
  const lines = lastLinesOf(await recentOutput(tmux, id).catch(() => '')).slice(-SHOWN_LINES);
  throw new Error([failure, ...lines.map((line) => `  | ${line}`)].join('\n'));
}
