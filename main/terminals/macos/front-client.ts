// Finds the tmux client in front. This runs in sweeps, so it uses no AppleScript.
import type { RunTool } from '../run-tool';
import { whichIsFocused, type Candidate, type Tab } from '../tabs';
import type { TerminalClient, Terminals } from '../types';
import type { ScriptableTerminal } from './applescript';
import type { FrontApp } from './front-app';
import { parentsAndPrograms } from './terminal-process';

export async function frontClient(
  run: RunTool,
  front: FrontApp & { terminal: ScriptableTerminal | undefined },
  clients: TerminalClient[],
  tabOfClient: (client: TerminalClient) => Promise<Tab | null>,
): ReturnType<Terminals['frontmost']> {
  const { pid, terminal } = front;
  if (pid === null) return 'unknown';
  const inside = clients.filter(({ ancestors }) => ancestors.includes(pid));
  const candidates = inside.map((client) => ({ client, isOnlyTab: false }));
  if (!terminal) return whichIsFocused(candidates, tabOfClient);
  const areAllKnown = clients.every((one) => inside.includes(one) && one.hasFocus !== undefined);
  return whichIsFocused(areAllKnown ? candidates : await tabsOf(run, terminal, clients), () =>
    Promise.resolve(null),
  );
}

/** Each tab or split of these terminals is a child of the app, or of iTerm2's server. */
async function tabsOf(
  run: RunTool,
  terminal: ScriptableTerminal,
  clients: TerminalClient[],
): Promise<Candidate[]> {
  const processes = await parentsAndPrograms(run);
  const own = new Set(
    processes.flatMap(({ pid, program }) => (terminal.process.test(program) ? pid : [])),
  );
  const tabs = processes.filter(({ pid, parent }) => own.has(parent) && !own.has(pid));
  return clients
    .filter(({ ancestors }) => ancestors.some((pid) => own.has(pid)))
    .map((client) => ({ client, isOnlyTab: tabs.length === 1 }));
}
