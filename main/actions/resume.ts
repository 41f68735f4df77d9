import { posix } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Host } from '../hosts/host';
import { shellQuote } from '../hosts/shell';
import type { Card } from '../model/facts';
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
import { viewPane, type PaneView } from '../tmux/view';
import type { Spot } from './jump';
import { freshPrompt } from './shell-prompt';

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
const POLL_MS = 100;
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
    const view = prompt ?? (await drawn(tmux, await openShell(tmux, listing, session, cwd)));
    const move = prompt && old?.cwd !== cwd ? `cd ${shellQuote(cwd)} && ` : '';
    await runInShell(tmux, view, move + command);
    const { pane, process } = await started(tmux, view.id, context.kinds);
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

/** A shell that is still reading its start-up files may throw away what is typed. */
async function drawn(tmux: TmuxServer, id: string): Promise<PaneView> {
  const deadline = performance.now() + PROMPT_MS;
  for (;;) {
    const view = await viewPane(tmux, id);
    if (view === null) throw new Error('The new pane closed at once.');
    if (view.text.trim() !== '' || performance.now() > deadline) return view;
    await delay(POLL_MS);
  }
}

async function started(tmux: TmuxServer, id: string, kinds: KindSet): Promise<Sighting> {
  const scanner = new Scanner(tmux, kinds, Date.now, () => 'unknown');
  const deadline = performance.now() + START_MS;
  while (performance.now() < deadline) {
    await delay(POLL_MS);
    const sightings = await scanner.sweep(new Set([id]));
    const agent = sightings.find(({ pane, kind }) => pane.id === id && !kind.isShell);
    if (agent) return agent;
    if (!scanner.listing?.panes.some((pane) => pane.id === id)) break;
  }
  throw new Error(`The agent did not start in pane ${id}.`);
}
