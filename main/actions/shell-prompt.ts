// Detects whether a pane's shell is waiting at an empty prompt, and types commands there.
import { isPersonsShell } from '../agents/launch/shells';
import type { ProcessNode } from '../model/process';
import { expectedLinesOf } from '../tmux/screen-check';
import { press, typeIfShown } from '../tmux/keys';
import type { Pane } from '../tmux/listing';
import type { TmuxServer } from '../tmux/server';
import { viewPane, type PaneView } from '../tmux/pane-view';
import { poll } from './poll';

export interface ShellPane extends Pick<Pane, 'id' | 'pid'> {
  /** The pid of the shell, if the shell is not the pane's own program. */
  shell?: number;
  /** The pane's agent has just been stopped, so text to the right of the cursor is its leftover. */
  isJustFreed?: boolean;
}

const PROMPT_MS = 5000;
const REDRAW_MS = 2000;
const POLL_MS = 50;
const PROMPTS = [
  /[$#%❯»λ➜]$/,
  // fish. The folder before `>` tells it from other shells' continuation prompt.
  /[~/].*>$/,
  // Oh My Zsh.
  /^(?:\(\S+\) )?➜ +\S+(?: git:\(\S+\)(?: ✗)?)?$/,
];
const TYPED = /[$#%❯»λ>]\s+\S/;

/**
 * Has the shell redraw its empty prompt. Returns null, and sends no key, if the pane looks busy.
 */
export async function freshPrompt(tmux: TmuxServer, pane: ShellPane): Promise<PaneView | null> {
  const before = await emptyPrompt(tmux, pane);
  if (before === null) return null;
  // Ctrl-C leaves any mode that the screen does not show, such as vi's command mode.
  await press(tmux, before, 'C-c');
  const redrawn = async (): Promise<PaneView | null> => {
    const view = await emptyPrompt(tmux, pane);
    const isSame = view?.cursorLine === before.cursorLine && view.text === before.text;
    return isSame ? null : view;
  };
  return (await isFish(tmux, pane)) ? emptyPrompt(tmux, pane) : poll(redrawn, REDRAW_MS, POLL_MS);
}

/**
 * The shell draws its prompt when an agent's wrapper exits, and the agent's last output can then
 * overwrite it. Ctrl-C on the remaining blank line makes the shell draw the prompt again.
 */
export async function uncoverPrompt(tmux: TmuxServer, pane: ShellPane): Promise<void> {
  const at = await cursorLine(tmux, pane);
  if (at?.line === '') await press(tmux, at.view, 'C-c');
}

/** Waits for an empty prompt, and types the line while it still shows. False if none appeared. */
export async function runAtPrompt(
  tmux: TmuxServer,
  pane: ShellPane,
  line: string,
): Promise<boolean> {
  // On macOS tmux takes the last byte of "à" for a space, and so never finds a line that ends in it.
  const unfindable: string[] = [];
  const typed = async (): Promise<boolean> => {
    const view = await emptyPrompt(tmux, pane);
    if (view === null) return false;
    const expected = expectedLinesOf(view).filter((one) => !unfindable.includes(one.line));
    // No bracketed paste: a killed program may have left that mode on, and the shell may lack it.
    const input = { keys: ['C-u'], raw: `${line}\n` };
    const outcome = await typeIfShown(tmux, view, expected, input);
    if (outcome.view?.text === view.text) unfindable.push(...outcome.missing);
    return outcome.typed;
  };
  return (await poll(typed, PROMPT_MS)) !== null;
}

/**
 * The pane's view, if its shell shows a recognised prompt with nothing typed at it. Otherwise null.
 */
export async function emptyPrompt(tmux: TmuxServer, pane: ShellPane): Promise<PaneView | null> {
  const at = await cursorLine(tmux, pane);
  return at && PROMPTS.some((prompt) => prompt.test(at.line)) && !TYPED.test(at.line)
    ? at.view
    : null;
}

/** The line that the cursor is on. Null unless the pane's shell has the keyboard. */
async function cursorLine(
  tmux: TmuxServer,
  pane: ShellPane,
): Promise<{ view: PaneView; line: string } | null> {
  const shell = await shellOf(tmux, pane);
  const view = shell && isIdleShell(shell) ? await viewPane(tmux, pane.id) : null;
  if (view?.pid !== pane.pid || view.dead || view.inputOff) return null;
  const whole = view.text.split('\n')[view.cursorLine] ?? '';
  const column = pane.isJustFreed
    ? Number(await tmux.run([['display-message', '-p', '-t', pane.id, '#{cursor_x}']]))
    : Infinity;
  return { view, line: [...whole].slice(0, column).join('').trimEnd() };
}

/** fish draws nothing for Ctrl-C on an empty line. */
async function isFish(tmux: TmuxServer, pane: ShellPane): Promise<boolean> {
  // On macOS the name of a login shell starts with a hyphen.
  return /^-?fish$/.test((await shellOf(tmux, pane))?.name ?? '');
}

async function shellOf(
  tmux: TmuxServer,
  { pid, shell = pid }: ShellPane,
): Promise<ProcessNode | null> {
  const table = await tmux.host.processes.snapshot();
  return shell === pid || table.ancestors(shell).includes(pid) ? table.tree(shell) : null;
}

/** An interactive shell that is in the foreground and runs no foreground job. */
export function isIdleShell({ argv, foreground, children }: ProcessNode): boolean {
  return isPersonsShell(argv) && foreground && !children.some((child) => child.foreground);
}
