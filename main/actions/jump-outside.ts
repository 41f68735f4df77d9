// Takes the person to an agent that has no tmux pane, from its own view outwards to its window.
import { outerProgramOf, type OuterProgram } from '../agents/process/outer-program';
import { rolesOf } from '../agents/process/roles';
import { programOf } from '../hosts/find-program';
import type { Host } from '../hosts/host';
import { shellQuote } from '../hosts/shell';
import { terminalOf } from '../hosts/terminal-of';
import type { HeadlessAgent } from '../monitor/discovery/found-agent';
import type { ProcessSnapshot } from '../platform/process-table';
import { viewContextOf, viewOf } from '../terminals/views';
import { outputOf, withVariables } from '../terminals/views/view';
import { zellijClientOf, zellijCommand } from '../terminals/views/zellij';
import { literal } from '../tmux/syntax';
import { jump, openPanes, viewsOf, type JumpContext, type PaneRef } from './jump';

interface Trip extends JumpContext {
  host: Host;
  scan: ProcessSnapshot;
  /** The folder that an editor's window would be open on. */
  folder: string | null;
}

interface Outside {
  agent: HeadlessAgent;
  /** The variables that say where it keeps its files. */
  env: Record<string, string>;
}

export type Destination = PaneRef | Outside;

export function jumpTo(context: JumpContext, destination: Destination): Promise<void> {
  return 'agent' in destination ? jumpOutside(context, destination) : jump(context, destination);
}

async function jumpOutside(context: JumpContext, { agent, env }: Outside): Promise<void> {
  const { host, process, place, job, project, cwd } = agent;
  if (place === 'none') throw new Error('That agent is headless, so it has no pane to go to.');
  if (!host.isLocal)
    throw new Error(`It runs on ${host.name} outside tmux, so no jump leads to it.`);
  const scan = await host.processes.snapshot();
  const running = scan.details(process.pid);
  if (running?.started !== process.started) throw new Error('That agent is no longer running.');
  // An editor starts its panel in the folder that it has open. In a terminal, a person may `cd`.
  const trip = { ...context, host, scan, folder: running.foreground ? (project ?? cwd) : cwd };
  if (!job) return show(trip, process.pid);

  const attach = rolesOf(agent.kind)?.attach?.(job.id) ?? [];
  const [viewer] = [...scan.ownedBy(host.uid).keys()].filter((pid) => {
    const { foreground, argv = [] } = scan.details(pid) ?? {};
    return foreground && argv.slice(-attach.length).join(' ') === attach.join(' ');
  });
  if (viewer !== undefined && job.isAttached) return show(trip, viewer);
  const program = programOf(running, agent.kind.id, host.env);
  const own = { ...env, ...(await host.inspector.variables(process.pid, ['HOME'])) };
  await openOn(trip, [...withVariables(own, Object.keys(own)), program, ...attach]);
}

async function show(trip: Trip, pid: number): Promise<void> {
  const outer = outerProgramOf(trip.scan, pid);
  if (outer?.type === 'neovim' || outer?.type === 'zellij') return showInside(trip, pid, outer);
  if (outer?.type === 'editor' && !outer.process.foreground) return showEditor(trip, pid, outer);
  // Vim or Emacs in a terminal, for which there is no way to select a buffer.
  if (outer?.type === 'editor') return show(trip, outer.process.pid);
  if (outer?.type !== 'tmux') return raise(trip, pid);
  const line = [pid, ...trip.scan.ancestors(pid)];
  const panes = await openPanes(trip.servers.filter(({ host }) => host.isLocal));
  const pane = panes.find(({ pane }) => line.includes(pane.pid));
  return pane ? jump(trip, pane) : raise(trip, pid);
}

/** Selects its buffer or pane, and goes on to whatever shows Neovim or zellij itself. */
async function showInside(trip: Trip, pid: number, outer: OuterProgram): Promise<void> {
  const { host, scan } = trip;
  const context = await viewContextOf(host, outer, [pid, ...scan.ancestors(pid)]);
  // An agent that a plugin drives through pipes has no terminal buffer.
  if (await terminalOf(host, pid)) await viewOf(outer, context)?.select?.();
  if (outer.type === 'neovim') {
    // Neovim draws its interface in a second process, the parent of the one that holds the buffers.
    const [parent = 0] = scan.ancestors(outer.process.pid);
    const isEmbedded = outer.process.argv.includes('--embed') && scan.details(parent);
    return show(trip, isEmbedded ? parent : outer.process.pid);
  }
  const session = context.env.ZELLIJ_SESSION_NAME ?? '';
  const client = await zellijClientOf(context, scan, outer.process);
  return client ? show(trip, client) : openOn(trip, [...zellijCommand(context), 'attach', session]);
}

/** Given a folder that it has open, an editor raises that window. */
async function showEditor(trip: Trip, pid: number, { opener }: OuterProgram): Promise<void> {
  const { host, folder } = trip;
  if (opener && folder && (await outputOf(host, [opener, folder])) !== null) return;
  await raise(trip, pid);
}

async function raise({ host, scan, desktop }: Trip, pid: number): Promise<void> {
  const terminals = await desktop.terminals();
  const tty = (await terminalOf(host, pid)) ?? '';
  if (terminals !== null) return terminals.raise({ pid, tty, ancestors: scan.ancestors(pid) });
  throw new Error(`There is no desktop here to raise its window on.${tty && ` It is on ${tty}.`}`);
}

/** Runs a command in a new terminal. For someone who works in tmux alone, that is a new window. */
async function openOn(trip: Trip, argv: string[]): Promise<void> {
  const views = await viewsOf(trip.servers.filter(({ host }) => host.isLocal));
  const clients = views
    .flatMap(({ tmux, listing }) => listing.clients.map((client) => ({ tmux, ...client })))
    .sort((a, b) => b.activity - a.activity);
  const named = clients.find(({ name }) => name === trip.client);
  const terminals = named ? null : await trip.desktop.terminals();
  if (terminals !== null) return terminals.open(argv);
  const client = named ?? clients[0];
  if (client === undefined) {
    throw new Error(`No terminal is there to show it. Run: ${argv.map(shellQuote).join(' ')}`);
  }
  const folder = ['-c', literal(trip.folder ?? trip.host.home)];
  await client.tmux.run([['new-window', '-t', `${client.sessionId}:`, ...folder, ...argv]]);
}
