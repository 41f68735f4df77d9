import { posix } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Host } from '../hosts/host';
import { shellQuote } from '../hosts/shell';
import type { Card } from '../model/facts';
import { oneLine } from '../model/text';
import { lastSegment } from '../model/wording';
import { SHELL_NAME } from '../monitor/cards';
import { paneOf } from '../monitor/closed';
import { resumeCommand } from '../sources';
import { paste, press } from '../tmux/keys';
import { list, type Pane } from '../tmux/listing';
import { openShell } from '../tmux/reopen';
import { TmuxError, TmuxServer } from '../tmux/server';
import { socketFolder } from '../tmux/sockets';
import { viewPane } from '../tmux/view';
import type { Spot } from './jump';

export interface ResumeContext {
  host: Host;
  /** Every server that answers. */
  servers: TmuxServer[];
  tmuxPath: string;
}

const PROMPT_MS = 5000;
const POLL_MS = 100;
/** What cannot be typed so that every shell reads it the same. */
const UNTYPABLE = /[\p{Cc}\\]/u;

/** Reopens a conversation in its directory: in its old pane if that is free, else in a new one. */
export async function resume(card: Card, context: ResumeContext): Promise<Spot> {
  const { host } = context;
  const { cwd, command } = await check(card, host);
  const socket = card.place?.socket ?? posix.join(socketFolder(host), 'default');
  const watched = context.servers.find((one) => one.host === host && one.socket === socket);
  const tmux =
    watched ?? new TmuxServer(host, socket, () => (host.isLocal ? context.tmuxPath : ''));
  try {
    const listing = await list(tmux).catch((error: unknown) => {
      if (error instanceof TmuxError && error.code === 'tmux-no-server') return null;
      throw error;
    });
    const old = paneOf(card, listing);
    if (old && (old.cwd === cwd || !UNTYPABLE.test(cwd)) && (await isAtPrompt(tmux, old))) {
      await type(
        tmux,
        old.id,
        old.cwd === cwd ? command : `cd ${shellQuote(cwd)} && ${command}`,
        true,
      );
      return { tmux, pane: old };
    }
    const session = card.place?.session ?? (lastSegment(cwd).replace(/[.:]/g, '_') || card.kind);
    const id = await openShell(tmux, listing, session, cwd);
    await untilDrawn(tmux, id);
    await type(tmux, id, command, false);
    const pane = (await list(tmux)).panes.find((one) => one.id === id);
    if (pane === undefined) throw new Error('The new pane closed at once.');
    return { tmux, pane };
  } finally {
    if (!watched) tmux.rest();
  }
}

async function check(card: Card, host: Host): Promise<{ cwd: string; command: string }> {
  const { kind, conversation, record, cwd, process } = card;
  if (card.child) throw new Error('Another agent started that one, so it is not resumed.');
  const argv = conversation && resumeCommand(kind, conversation);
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

/** A shell that was started for a person, holds the keyboard, and runs nothing in front of itself. */
async function isAtPrompt(tmux: TmuxServer, pane: Pane): Promise<boolean> {
  const shell = pane.exit ? null : (await tmux.host.processes.snapshot()).tree(pane.pid);
  if (!shell?.foreground || !SHELL_NAME.test(shell.name)) return false;
  const runsScript = shell.argv.slice(1).some((word) => /^(?:[^-]|-[a-z]*c$)/.test(word));
  if (runsScript || shell.children.some((child) => child.foreground)) return false;
  return (await viewPane(tmux, pane.id))?.inputOff === false;
}

/** A shell that is still reading its start-up files may throw away what is typed. */
async function untilDrawn(tmux: TmuxServer, id: string): Promise<void> {
  const deadline = performance.now() + PROMPT_MS;
  while (performance.now() < deadline && (await viewPane(tmux, id))?.text.trim() === '') {
    await delay(POLL_MS);
  }
}

async function type(
  tmux: TmuxServer,
  id: string,
  line: string,
  clearFirst: boolean,
): Promise<void> {
  const view = await viewPane(tmux, id);
  if (view === null) throw new Error('That pane has closed.');
  // Whatever is half typed would become part of the command. The shell keeps it for Ctrl-Y.
  for (const key of clearFirst ? ['C-e', 'C-u'] : []) await press(tmux, view, key);
  await paste(tmux, view, line);
  await press(tmux, view, 'Enter');
}
