// Reopens a closed agent's conversation, with the wrapper and the flags that were stored.
import { posix } from 'node:path';
import type { Host } from '../hosts/host';
import type { Card } from '../model/agent-card';
import type { ProcessNode } from '../model/process';
import { oneLine } from '../model/text';
import { lastSegment } from '../model/wording';
import { paneOf } from '../monitor/state/closed-agents';
import type { KindSet } from '../agents/kind-set';
import { resumeCommand } from '../agents/records';
import { Refusal } from '../agents/launch/job';
import { isPersonsShell } from '../agents/launch/shells';
import type { Listing } from '../tmux/listing';
import { openShell, type FormerWindow } from '../tmux/open-shell';
import { TmuxServer } from '../tmux/server';
import { listIfRunning } from '../tmux/sessions';
import { socketFolder } from '../tmux/sockets';
import type { PaneRef } from './jump';
import { CommandPipe, type PipedCommand } from './relaunch/command-pipe';
import { commandOf, planOf, explainRefusal } from './relaunch/plan';
import type { Relaunch } from './relaunch/plan';
import { checkedLaunch, type KnownLaunch } from './relaunch/stored-launch';
import { lossesOf, readShellVariables, readUsualVariables } from './relaunch/shell-variables';
import { runInNewShell, waitForAgent } from './relaunch/start';
import { freshPrompt, runAtPrompt, type ShellPane } from './shell-prompt';

export interface ResumeContext {
  host: Host;
  /** Every server that answers. */
  servers: TmuxServer[];
  tmuxPath: string;
  kinds: KindSet;
  /** The person's own command for the kind. */
  configured: string | undefined;
}

interface Reopening {
  agent: string;
  card: Card;
  launch: KnownLaunch;
  start: PipedCommand;
  /** The plan depends on variables that only the agent's old shell has. */
  needsShell: boolean;
}

/** A pane option that holds the id of the agent resumed there, and its new pid and start time. */
const RESUMED = '@panelight-resumed';

export class AlreadyResumed extends Error {}

export async function planResume(
  agent: string,
  card: Card,
  context: ResumeContext,
): Promise<Relaunch> {
  const { host } = context;
  const { kind, conversation, record, cwd, process } = card;
  if (card.child) throw new Error('Another agent started that one, so it is not resumed.');
  const resumeArgs = conversation && resumeCommand(kind, conversation);
  if (!conversation || !resumeArgs || !record || !cwd) {
    throw new Error('No conversation of that agent is known.');
  }
  if (process && (await host.processes.startOf(process.pid)) === process.started) {
    throw new Error('That agent is only suspended. Bring it back with "fg" in its shell.');
  }
  for (const path of [cwd, record]) {
    if (!(await host.files.stat(path))) throw new Error(`${oneLine(path)} is no longer there.`);
  }
  const byHand = `Start it yourself, with: ${[kind, ...resumeArgs].join(' ')}`;
  const refused = explainRefusal('resumed', byHand);
  const { plan, run } = await prepare(agent, { ...card, cwd }, context).catch(refused);
  return { plan, run: () => run().catch(refused) };
}

async function prepare(
  agent: string,
  card: Card & { cwd: string },
  context: ResumeContext,
): Promise<Relaunch> {
  const { host, configured } = context;
  const { kind, conversation, cwd } = card;
  const launch = await checkedLaunch(host, card, cwd, configured);
  const { folder, env, names, checksums, within } = launch;
  const { argv, doubts } = commandOf(card, launch, conversation);
  const { hasPane, shell, usual } = await withServer(card, context, async (tmux, listing) => {
    const old = oldPane(card, launch, listing);
    return {
      hasPane: old !== null,
      shell: old && (await readShellVariables(tmux, old, Object.keys(checksums))),
      usual: await readUsualVariables(tmux, listing !== null),
    };
  });
  if (shell === null && within !== null) throw noShellWithin(within);
  if (launch.isServerConfined && !hasPane) {
    doubts.push('Its tmux server may have been in a sandbox, and its new pane may not be.');
  }
  const { needsShell, ...losses } = lossesOf(kind, launch, shell, usual);
  const shown = Object.entries(env).flatMap(([name, value]) =>
    name === 'PATH' || (name === 'HOME' && value === host.home) ? [] : `${name}=${value}`,
  );
  const start: PipedCommand = {
    argv,
    folder,
    env,
    fromShell: names ? { names, checksums } : 'all',
  };
  return {
    plan: planOf([...shown, ...argv], folder, [...doubts, ...losses.warnings], losses.notes),
    run: () => reopen({ agent, card, launch, start, needsShell }, context),
  };
}

function noShellWithin(sandbox: string): Refusal {
  return new Refusal(`It ran inside ${sandbox}, and no shell there is at a prompt.`);
}

async function withServer<Result>(
  card: Card,
  { host, servers, tmuxPath }: ResumeContext,
  use: (tmux: TmuxServer, listing: Listing | null) => Promise<Result>,
): Promise<Result> {
  const socket = card.place?.socket ?? posix.join(socketFolder(host), 'default');
  const watched = servers.find((one) => one.host === host && one.socket === socket);
  const tmux = watched ?? new TmuxServer(host, socket, () => (host.isLocal ? tmuxPath : ''));
  try {
    return await use(tmux, await listIfRunning(tmux));
  } finally {
    if (!watched) tmux.releaseShell();
  }
}

function oldPane(
  card: Card,
  { shell, within }: KnownLaunch,
  listing: Listing | null,
): ShellPane | null {
  const old = paneOf(card, listing);
  return old ? { ...old, shell: (within === null ? null : shell) ?? old.pid } : null;
}

/** On the same server its window may have been closed on purpose, or its index given to another. */
function formerWindow({ place }: Card, listing: Listing | null): FormerWindow | undefined {
  if (!place || place.server === listing?.server) return undefined;
  return { index: place.window, name: place.windowName };
}

/** Starts the agent in its old pane if that is free, or else in a new pane. */
function reopen(
  { agent, card, launch, start, needsShell }: Reopening,
  context: ResumeContext,
): Promise<PaneRef> {
  const { within } = launch;
  return withServer(card, context, async (tmux, listing) => {
    if (listing && (await isResumed(tmux, agent)))
      throw new AlreadyResumed('That agent is already resumed.');
    const old = oldPane(card, launch, listing);
    const prompt = old && (await freshPrompt(tmux, old));
    if (!prompt && within !== null) throw noShellWithin(within);
    if (!prompt && needsShell) {
      throw new Refusal('It needs the variables of its old shell, which is at no prompt.');
    }
    const inner = within === null ? null : launch.shell;
    const { pane, process } = await CommandPipe.during(tmux.host, start, inner, async (pipe) => {
      const { folder } = start;
      const name = card.place?.session ?? (lastSegment(folder).replace(/[.:]/g, '_') || card.kind);
      const id =
        prompt?.id ?? (await openShell(tmux, listing, name, folder, formerWindow(card, listing)));
      if (!prompt) await runInNewShell(tmux, id, pipe);
      else if (!(await runAtPrompt(tmux, old, pipe.argv.join(' ')))) {
        throw new Error('Its pane has just left its prompt, so nothing was typed. Try again.');
      }
      // A wrapper may take longer to start the agent than this waits, and must not be run again.
      const markCommand = async (): Promise<void> =>
        markResumed(tmux, id, agent, within === null ? await commandIn(tmux, id) : null);
      return waitForAgent(tmux, id, pipe, context.kinds, markCommand);
    });
    await markResumed(tmux, pane.id, agent, process);
    return { tmux, pane };
  });
}

/** What the pane's shell is running. */
async function commandIn(tmux: TmuxServer, id: string): Promise<ProcessNode | null> {
  const pane = (await listIfRunning(tmux))?.panes.find((one) => one.id === id);
  const shell = pane && (await tmux.host.processes.snapshot()).tree(pane.pid);
  return (
    shell?.children.find(({ foreground, argv }) => foreground && !isPersonsShell(argv)) ?? null
  );
}

async function markResumed(
  tmux: TmuxServer,
  pane: string,
  agent: string,
  process: ProcessNode | null,
): Promise<void> {
  const mark = process ? `${agent} ${process.pid} ${process.started}` : '';
  await tmux.attempt([['set-option', '-p', '-t', pane, RESUMED, mark]]);
}

/**
 * Asks tmux, because the closed row stays on the board until the new process names its
 * conversation.
 */
async function isResumed(tmux: TmuxServer, agent: string): Promise<boolean> {
  const { stdout } = await tmux.attempt([['list-panes', '-a', '-F', `#{${RESUMED}}`]]);
  for (const [, id, pid, start] of stdout.matchAll(/^(\S+) (\d+) (.+)$/gm)) {
    if (id === agent && (await tmux.host.processes.startOf(Number(pid))) === start) return true;
  }
  return false;
}
