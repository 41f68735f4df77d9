import { setTimeout as delay } from 'node:timers/promises';
import { clip, oneLine } from '../../model/text';
import type { KindSet } from '../../agents/kind-set';
import { PaneScanner } from '../../monitor/discovery/pane-scanner';
import type { TmuxServer } from '../../tmux/server';
import { LiveAgent } from '../live-agent';
import { obstacle } from '../send/deliver';

export interface PromptWatch {
  tmux: TmuxServer;
  pane: string;
  kinds: KindSet;
  signal: AbortSignal;
  /** Called while the agent is not ready yet. `dialog` is the question that it shows, or null. */
  onProgress(agent: string, dialog: string | null): void;
}

const POLL_MS = 300;
/** Slower, because a dialog can stay open for hours. */
const DIALOG_POLL_MS = 1000;
const START_MS = 90_000;
/**
 * How long the prompt must stay. Some agents draw it and then replace it with a start-up dialog.
 */
const STEADY_MS = 1500;
const UNSETTLED_MS = 10_000;

/** Waits until a new agent can take a message. There is no time limit while it shows a dialog. */
export async function awaitPrompt(watch: PromptWatch): Promise<LiveAgent> {
  const { tmux, pane, kinds, signal } = watch;
  const scanner = new PaneScanner(tmux, kinds, Date.now, () => 'unknown');
  let deadline = performance.now() + START_MS;
  let notReadyAt = performance.now();
  let pause = POLL_MS;
  while (performance.now() < deadline) {
    await delay(pause, null, { signal });
    const paneAgents = await scanner.sweep(new Set([pane]));
    const listed = scanner.listing?.panes.find(({ id }) => id === pane);
    if (listed === undefined) throw new Error('Its tmux session was closed.');
    if (listed.exit) throw new Error('The agent exited before it showed its prompt.');

    const paneAgent = paneAgents.find((one) => one.pane.id === pane && !one.kind.isShell);
    const agent = paneAgent && new LiveAgent(paneAgent);
    const snapshot = await agent?.snapshot();
    if (!agent || !snapshot || obstacle(agent, snapshot) !== null) notReadyAt = performance.now();
    if (!agent || !snapshot) continue;
    const steadyMs = agent.controls.unsettled?.test(snapshot.view.text) ? UNSETTLED_MS : STEADY_MS;
    if (performance.now() - notReadyAt >= steadyMs) return agent;

    const { state, question, reason } = snapshot.verdict;
    const asked = clip(oneLine(question?.text ?? reason ?? ''), 160);
    if (state === 'blocked') deadline = performance.now() + START_MS;
    pause = state === 'blocked' ? DIALOG_POLL_MS : POLL_MS;
    watch.onProgress(agent.id, state === 'blocked' ? asked : null);
  }
  throw new Error(`The agent showed no prompt within ${START_MS / 1000} seconds.`);
}
