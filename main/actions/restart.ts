// Stops an agent, and starts it again with the same wrapper, flags and variables.
import { modeShown } from '../agents/launch/modes';
import { dropsLineOnInterrupt, isInlineShell } from '../agents/launch/shells';
import type { Card } from '../model/agent-card';
import { oneLine } from '../model/text';
import type { KindSet } from '../agents/kind-set';
import { PaneScanner } from '../monitor/discovery/pane-scanner';
import { Refusal, type Job } from '../agents/launch/job';
import { launchOf } from '../agents/launch/launch';
import { list } from '../tmux/listing';
import { openShell } from '../tmux/open-shell';
import { keepPane, releasePane, respawnPane } from '../tmux/sessions';
import { viewPane } from '../tmux/pane-view';
import type { PaneRef } from './jump';
import type { LiveAgent } from './live-agent';
import { poll } from './poll';
import { CommandPipe } from './relaunch/command-pipe';
import {
  commandOf,
  missingProgram,
  planOf,
  explainRefusal,
  firstPromptWarnings,
} from './relaunch/plan';
import type { Relaunch } from './relaunch/plan';
import { runInNewShell, waitForAgent, thenShell } from './relaunch/start';
import { emptyPrompt, freshPrompt, runAtPrompt, uncoverPrompt } from './shell-prompt';
import { runningProcess, stop } from './stop';

const PROMPT_MS = 5000;
const ENDS_IN_SHELL = /[;&|]\s*(?:exec +)?"?(?:\$\{?SHELL\}?|[\w/]*sh)"?(?: +-[\w-]+)*\s*$/;
const refused = explainRefusal('restarted', 'It was left running.');

export function planRestart(agent: LiveAgent, card: Card, kinds: KindSet): Promise<Relaunch> {
  return prepare(agent, card, kinds).catch(refused);
}

async function prepare(agent: LiveAgent, card: Card, kinds: KindSet): Promise<Relaunch> {
  const { host } = agent.tmux;
  const launch = await launchOf(host, card.kind, await runningProcess(agent), true);
  const { job, folder, env } = launch;
  // A conversation with no prompt yet has an id, but cannot be resumed.
  const isRecorded = card.record !== null && (await host.files.stat(card.record)) !== null;
  const conversation =
    card.conversation === null ? launch.named : isRecorded ? card.conversation : null;
  const flags = launch.flags.flatMap(({ words }) => words);
  const { view } = await agent.snapshotForTyping();
  const mode = modeShown(agent.kind, view, card.mode);
  const { argv, doubts } = commandOf({ ...card, mode }, { ...launch, flags }, conversation);
  const missing = await missingProgram(host, argv, folder, env.PATH ?? '/usr/bin:/bin');
  if (missing !== null) throw new Refusal(`${oneLine(missing)} is no longer there.`);
  doubts.push(...(await firstPromptWarnings(host, card, launch.unsure)));
  const goesOn = conversation !== null && argv.includes(conversation);
  const notes = goesOn ? [] : ['Its conversation is not carried over.'];
  if (job.shell && !dropsLineOnInterrupt(job.shell.argv)) {
    notes.push('If more commands follow it on its command line, its shell runs them as it stops.');
  }
  await checkPane(agent, job);

  const start = { argv, folder, env, fromShell: 'none' as const };
  const run = (handover: CommandPipe): Promise<PaneRef> =>
    replace(agent, job, folder, handover, kinds);
  return {
    plan: planOf(argv, folder, doubts, notes),
    run: () => CommandPipe.during(host, start, job.shell?.pid ?? null, run).catch(refused),
  };
}

async function checkPane(agent: LiveAgent, { processes, shell }: Job): Promise<void> {
  const table = await agent.tmux.host.processes.snapshot();
  const outermost = processes.at(-1);
  // A process outside the foreground is probably an unknown shell, which a restart would end.
  const isJob =
    table.details(outermost?.pid ?? 0)?.foreground || isInlineShell(outermost?.argv ?? []);
  if (!isJob || (shell === null && outermost?.pid !== agent.pane.pid)) {
    throw new Refusal('It was not started from a shell that Panelight knows.');
  }
}

async function replace(
  agent: LiveAgent,
  job: Job,
  folder: string,
  handover: CommandPipe,
  kinds: KindSet,
): Promise<PaneRef> {
  const { tmux, pane } = agent;
  const kept = await keepPane(tmux, pane.id);
  try {
    await stop(agent, job.processes.map(({ pid }) => pid).reverse());
    const id = await startAgain(agent, job, folder, handover, kinds);
    return { tmux, pane: (await waitForAgent(tmux, id, handover, kinds)).pane };
  } finally {
    await releasePane(tmux, pane.id, kept);
  }
}

/** Gives the pane: its own, or a new one if its shell is not seen at an empty prompt. */
async function startAgain(
  { tmux, pane }: LiveAgent,
  { shell, processes, within }: Job,
  folder: string,
  handover: CommandPipe,
  kinds: KindSet,
): Promise<string> {
  if (shell === null) {
    await poll(async () => (await viewPane(tmux, pane.id))?.dead, PROMPT_MS);
    const hadShell = ENDS_IN_SHELL.test(processes.at(-1)?.argv.join(' ') ?? '');
    await respawnPane(tmux, pane.id, hadShell ? thenShell(handover) : handover.argv);
    return pane.id;
  }
  const at = { id: pane.id, pid: pane.pid, shell: shell.pid, isJustFreed: true };
  if (processes.length > 1) await uncoverPrompt(tmux, at);
  const prompt =
    (await poll(() => emptyPrompt(tmux, at), PROMPT_MS)) && (await freshPrompt(tmux, at));
  if (prompt && (await runAtPrompt(tmux, at, handover.argv.join(' ')))) return pane.id;
  if (within === null && (await viewPane(tmux, pane.id))?.dead) {
    await respawnPane(tmux, pane.id, handover.argv);
    return pane.id;
  }
  const found = await new PaneScanner(tmux, kinds, Date.now, () => 'unknown').sweep(
    new Set([pane.id]),
  );
  if (found.some((one) => one.pane.id === pane.id && !one.kind.isShell)) {
    throw new Error('The agent was stopped, and its shell has started another by itself.');
  }
  if (within !== null)
    throw new Error('The agent was stopped, but its pane is at no shell prompt.');
  const id = await openShell(tmux, await list(tmux), pane.places[0].sessionName, folder);
  await runInNewShell(tmux, id, handover);
  return id;
}
