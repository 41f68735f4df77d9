import { posix } from 'node:path';
import type { Host } from '../hosts/host';
import { shellQuote } from '../hosts/shell';
import type { Card } from '../model/card';
import { oneLine } from '../model/text';
import { lastSegment } from '../model/wording';
import { paneOf } from '../monitor/closed';
import type { KindSet } from '../monitor/kind-set';
import { Scanner } from '../monitor/scanner';
import type { Sighting } from '../monitor/sighting';
import { resumeCommand } from '../sources';
import { runInShell } from '../tmux/keys';
import { list } from '../tmux/listing';
import { openShell } from '../tmux/reopen';
import { TmuxError, TmuxServer } from '../tmux/server';
import { socketFolder } from '../tmux/sockets';
import { viewPane } from '../tmux/view';
import type { Spot } from './jump';
import { poll } from './poll';
import { emptyPrompt, freshPrompt } from './shell-prompt';

export interface ResumeContext {
  host: Host;
  /** Every server that answers. */
  servers: TmuxServer[];
  tmuxPath: string;
  kinds: KindSet;
  /** The person's own command for the kind. */
  configured: string | undefined;
}

const PROMPT_MS = 5000;
const START_MS = 15_000;
/** On a pane: the agent that was resumed in it, and the process that came of that. */
const RESUMED = '@panelight-resumed';
/** What cannot be typed so that every shell reads it the same. */
const UNTYPABLE = /[\p{Cc}\\]/u;

/** Reopens a conversation in its directory: in its old pane if that is free, else in a new one. */
export async function resume(agent: string, card: Card, context: ResumeContext): Promise<Spot> {
  const { host } = context;
  const { cwd, command } = await check(card, context);
  const socket = card.place?.socket ?? posix.join(socketFolder(host), 'default');
  const watched = context.servers.find((one) => one.host === host && one.socket === socket);
  const tmux =
    watched ?? new TmuxServer(host, socket, () => (host.isLocal ? context.tmuxPath : ''));
  try {
    const listing = await list(tmux).catch((error: unknown) => {
      if (error instanceof TmuxError && error.code === 'tmux-no-server') return null;
      throw error;
    });
    if (listing && (await isResumed(tmux, agent)))
      throw new Error('That agent is already resumed.');
    const old = paneOf(card, listing);
    const canReach = old && (old.cwd === cwd || !UNTYPABLE.test(cwd));
    const prompt = canReach ? await freshPrompt(tmux, old) : null;
    const session = card.place?.session ?? (lastSegment(cwd).replace(/[.:]/g, '_') || card.kind);
    const id = prompt?.id ?? (await openShell(tmux, listing, session, cwd));
    const move = old?.cwd === cwd ? '' : `cd ${shellQuote(cwd)} && `;
    await (prompt ? runInShell(tmux, prompt, move + command) : runInNewShell(tmux, id, command));
    const { pane, process } = await started(tmux, id, context.kinds);
    const mark = process ? `${agent} ${process.pid} ${process.started}` : '';
    await tmux.attempt([['set-option', '-p', '-t', pane.id, RESUMED, mark]]);
    return { tmux, pane };
  } finally {
    if (!watched) tmux.rest();
  }
}

async function check(
  card: Card,
  { host, configured }: ResumeContext,
): Promise<{ cwd: string; command: string }> {
  const { kind, conversation, record, cwd, process } = card;
  if (card.child) throw new Error('Another agent started that one, so it is not resumed.');
  const argv = conversation && resumeCommand(kind, conversation, configured);
  if (!argv || !record || !cwd) throw new Error('No conversation of that agent is known.');
  if (process && (await host.processes.startOf(process.pid)) === process.started) {
    throw new Error('That agent is only suspended. Bring it back with "fg" in its shell.');
  }
  for (const path of [cwd, record]) {
    if (!(await host.files.stat(path))) throw new Error(`${oneLine(path)} is no longer there.`);
  }
  const settings = Object.entries(card.env).map(([name, value]) => `${name}=${value}`);
  const words = settings.length > 0 ? ['env', ...settings, ...argv] : argv;
  if (UNTYPABLE.test(words.join())) throw new Error(`Resume it by hand: ${argv.join(' ')}`);
  return { cwd, command: words.map(shellQuote).join(' ') };
}

/** Its closed row stays until the new process has said which conversation it holds. */
async function isResumed(tmux: TmuxServer, agent: string): Promise<boolean> {
  const { stdout } = await tmux.attempt([['list-panes', '-a', '-F', `#{${RESUMED}}`]]);
  for (const [, id, pid, start] of stdout.matchAll(/^(\S+) (\d+) (.+)$/gm)) {
    if (id === agent && (await tmux.host.processes.startOf(Number(pid))) === start) return true;
  }
  return false;
}

/**
 * Types only at a prompt that it knows, since any other line may be a question from a start-up
 * file. Failing that, the shell starts over with the command as its argument.
 */
async function runInNewShell(tmux: TmuxServer, id: string, command: string): Promise<void> {
  const pane = await viewPane(tmux, id);
  if (pane === null) throw new Error('The new pane closed at once.');
  const prompt = await poll(() => emptyPrompt(tmux, pane), PROMPT_MS);
  if (prompt) return runInShell(tmux, prompt, command);
  const shell = ['sh', '-c', 'exec "$SHELL" -l -i -c "$1"', 'sh', `${command}; exec "$SHELL" -l`];
  await tmux.run([['respawn-pane', '-k', '-t', id, ...shell]]);
}

async function started(tmux: TmuxServer, id: string, kinds: KindSet): Promise<Sighting> {
  const scanner = new Scanner(tmux, kinds, Date.now, () => 'unknown');
  const failure = `The agent did not start in pane ${id}.`;
  const agent = await poll(async () => {
    const sightings = await scanner.sweep(new Set([id]));
    if (!scanner.listing?.panes.some((pane) => pane.id === id)) throw new Error(failure);
    return sightings.find(({ pane, kind }) => pane.id === id && !kind.isShell);
  }, START_MS);
  if (agent === null) throw new Error(`${failure} If its shell asks something, answer it there.`);
  return agent;
}
