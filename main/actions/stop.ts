// Ends an agent's process.
import { dropsLineOnInterrupt, isInlineShell, isPersonsShell } from '../agents/launch/shells';
import type { ProcessNode } from '../model/process';
import type { ProcessSnapshot } from '../platform/process-table';
import { markStopped } from '../tmux/sessions';
import { GONE, ScreenChanged, type LiveAgent } from './live-agent';
import { poll } from './poll';
import { isAtWork } from './send/deliver';

const END_MS = 5000;

/** Its `wrappers`, outermost first, end before it, so that none goes on to its next step. */
export async function stop(agent: LiveAgent, wrappers: number[] = []): Promise<void> {
  if (agent.job) throw new Error('It is a background job, which only its own CLI can stop.');
  await runningProcess(agent);
  await endTurn(agent);
  const { host } = agent.tmux;
  const process = await runningProcess(agent);
  const table = await host.processes.snapshot();
  const above = wrappers.filter((pid) => table.ancestors(process.pid).includes(pid));
  // A launcher does not always pass a signal on. Daemons, which others share, are left alone.
  let left = [...above.flatMap((pid) => table.details(pid) ?? []), ...foregroundProcesses(process)];
  const shell = shellOf(table, process.pid, agent.pane.pid);
  // An agent exits with 0 when it is stopped, so `claude && git push` would go on to push.
  if (shell && dropsLineOnInterrupt(shell.argv)) {
    await host.run(['sh', '-c', `kill -INT ${shell.pid}`], { timeoutMs: END_MS });
  }
  await markStopped(agent.tmux, agent.pane.id, process.pid);
  for (const signal of ['-TERM', '-KILL']) {
    const kills = left.map(({ pid, argv }) => {
      // An interactive shell ignores SIGTERM.
      const isShell = signal === '-TERM' && above.includes(pid) && isInlineShell(argv);
      return `kill ${isShell ? '-HUP' : signal} ${pid}`;
    });
    await host.run(['sh', '-c', kills.join('; ')], { timeoutMs: END_MS });
    const hasEnded = await poll(async () => {
      const starts = await Promise.all(left.map(({ pid }) => host.processes.startOf(pid)));
      left = left.filter(({ started }, index) => starts[index] === started);
      return left.length === 0;
    }, END_MS);
    if (hasEnded) return;
  }
  throw new Error('The agent does not end.');
}

export async function runningProcess(agent: LiveAgent): Promise<ProcessNode> {
  if (agent.process === null) throw new Error('Its process cannot be seen from here.');
  const process = await agent.running();
  if (process === null) throw new Error(GONE);
  return process;
}

/** The shell in the pane at which a person typed the command that runs this process. */
function shellOf(
  table: ProcessSnapshot,
  pid: number,
  panePid: number,
): Pick<ProcessNode, 'pid' | 'argv'> | undefined {
  const ancestors = table.ancestors(pid);
  const inPane = ancestors
    .slice(0, ancestors.indexOf(panePid) + 1)
    .flatMap((one) => table.details(one) ?? []);
  return inPane.find(({ argv, foreground }, at) => {
    // `( … )` forks a shell with the same command line, which runs in the foreground.
    const isSubshell = foreground && argv.join(' ') === inPane[at + 1]?.argv.join(' ');
    return isPersonsShell(argv) && !isSubshell;
  });
}

async function endTurn(agent: LiveAgent): Promise<void> {
  const key = agent.controls.endTurnKey;
  if (key === undefined) return;
  const outcome = await poll(async () => {
    const look = await agent.snapshot();
    if (!look || !(isAtWork(look) || look.verdict.dialog === 'permission')) return 'at-rest';
    try {
      await agent.press(look, key);
      return 'pressed';
    } catch (error) {
      if (error instanceof ScreenChanged) return null;
      throw error;
    }
  }, END_MS);
  if (outcome === null) throw new Error('Its turn could not be ended, so it was left running.');
  if (outcome === 'at-rest') return;
  await agent.watch(END_MS, (next) => !isAtWork(next) && next.verdict.state !== 'blocked');
}

function foregroundProcesses(process: ProcessNode): ProcessNode[] {
  return [
    process,
    ...process.children.filter((child) => child.foreground).flatMap(foregroundProcesses),
  ];
}
