// Ends an agent's process, and starts it again.
import { shellQuote } from '../hosts/shell';
import type { ProcessNode } from '../model/process';
import { runInShell } from '../tmux/keys';
import { keepPane, markStopped, releasePane, respawnPane } from '../tmux/sessions';
import { viewPane } from '../tmux/view';
import { GONE, type LiveAgent } from './live-agent';
import { poll } from './poll';
import { isAtWork } from './send/deliver';
import { isIdleShell } from './shell-prompt';

const END_MS = 5000;

export async function stop(agent: LiveAgent): Promise<void> {
  await runningProcess(agent);
  await endTurn(agent);
  const { host } = agent.tmux;
  // A launcher does not always pass a signal on. Daemons, which others share, are left alone.
  let left = inFront(await runningProcess(agent));
  await markStopped(agent.tmux, agent.pane.id, agent.pane.pid);
  for (const signal of ['-TERM', '-KILL']) {
    const pids = left.map(({ pid }) => String(pid));
    await host.run(['sh', '-c', 'kill "$@"', 'sh', signal, ...pids], { timeoutMs: END_MS });
    const hasEnded = await poll(async () => {
      const starts = await Promise.all(left.map(({ pid }) => host.processes.startOf(pid)));
      left = left.filter(({ started }, index) => starts[index] === started);
      return left.length === 0;
    }, END_MS);
    if (hasEnded) return;
  }
  throw new Error('The agent does not end.');
}

export async function restart(agent: LiveAgent): Promise<void> {
  const { tmux, pane } = agent;
  const { argv } = await runningProcess(agent);
  const line = `cd ${shellQuote(pane.cwd)} && ${argv.map(shellQuote).join(' ')}`;
  if (agent.process?.pid !== pane.pid && /(?!\n)\p{Cc}/u.test(line)) {
    throw new Error('Its command has a control character, and cannot be typed again.');
  }
  const kept = await keepPane(tmux, pane.id);
  try {
    await stop(agent);
    const hasStarted = await poll(async () => {
      const view = await viewPane(tmux, pane.id);
      if (view?.pid !== pane.pid)
        throw new Error('The agent was stopped, but its pane has closed.');
      if (view.dead) return respawnPane(tmux, pane.id).then(() => true);
      if (!isAtPrompt((await tmux.host.processes.snapshot()).tree(pane.pid))) return false;
      await runInShell(tmux, view, line);
      return true;
    }, END_MS);
    if (!hasStarted) throw new Error('The agent was stopped, but its pane is at no shell prompt.');
  } finally {
    await releasePane(tmux, pane.id, kept);
  }
}

async function runningProcess(agent: LiveAgent): Promise<ProcessNode> {
  if (agent.process === null) throw new Error('Its process cannot be seen from here.');
  const process = await agent.running();
  if (process === null) throw new Error(GONE);
  return process;
}

async function endTurn(agent: LiveAgent): Promise<void> {
  const key = agent.controls.endTurnKey;
  const look = key === undefined ? null : await agent.look();
  if (!key || !look || !(isAtWork(look) || look.verdict.reason === 'Permission')) return;
  await agent.press(look, key);
  await agent.watch(END_MS, (next) => !isAtWork(next) && next.verdict.state !== 'blocked');
}

function inFront(process: ProcessNode): ProcessNode[] {
  return [process, ...process.children.filter((child) => child.foreground).flatMap(inFront)];
}

/** The pane's shell, or one that the person started in it, is free. */
function isAtPrompt(process: ProcessNode | null): boolean {
  return process !== null && (isIdleShell(process) || process.children.some(isAtPrompt));
}
