// Tells a shell that waits for a new command from one that waits for anything else.
import { isPersonsShell } from '../agents/launch/shells';
import type { ProcessNode } from '../model/process';
import { landmarksOf } from '../tmux/guard';
import { press, typeIfShown } from '../tmux/keys';
import type { Pane } from '../tmux/listing';
import type { TmuxServer } from '../tmux/server';
import { viewPane, type PaneView } from '../tmux/view';
import { poll } from './poll';

export interface ShellPane extends Pick<Pane, 'id' | 'pid'> {
  /** The pid of the shell, where that is not the pane's own program. */
  shell?: number;
  /** Its agent has only just been ended, so what is right of the cursor is left from that. */
  isJustFreed?: boolean;
}

const PROMPT_MS = 5000;
const REDRAW_MS = 2000;
const POLL_MS = 50;
const PROMPTS = [
  /[$#%❯»λ➜]$/,
  // fish. Other shells ask for the rest of a command with `>`, but with no folder before it.
  /[~/].*>$/,
  // Oh My Zsh.
  /^(?:\(\S+\) )?➜ +\S+(?: git:\(\S+\)(?: ✗)?)?$/,
];
const TYPED = /[$#%❯»λ>]\s+\S/;

/** The pane at a prompt that it has just drawn, or null. One that looks busy is sent no key. */
export async function freshPrompt(tmux: TmuxServer, pane: ShellPane): Promise<PaneView | null> {
  const before = await emptyPrompt(tmux, pane);
  if (before === null) return null;
  // This ends what the screen does not show, such as vi's command mode.
  await press(tmux, before, 'C-c');
  const redrawn = async (): Promise<PaneView | null> => {
    const view = await emptyPrompt(tmux, pane);
    const isSame = view?.cursorLine === before.cursorLine && view.text === before.text;
    return isSame ? null : view;
  };
  return (await isFish(tmux, pane)) ? emptyPrompt(tmux, pane) : poll(redrawn, REDRAW_MS, POLL_MS);
}

/**
 * A shell draws its prompt once its agent's wrapper has ended, and the agent's last output can then
 * cover it. Ctrl-C on the blank line that is left has it drawn again.
 */
export async function uncoverPrompt(tmux: TmuxServer, pane: ShellPane): Promise<void> {
  const at = await cursorLine(tmux, pane);
  if (at?.line === '') await press(tmux, at.view, 'C-c');
}

/** Waits for an empty prompt, and runs the line only if that still shows. False if none came. */
export async function runAtPrompt(
  tmux: TmuxServer,
  pane: ShellPane,
  line: string,
): Promise<boolean> {
  const typed = async (): Promise<boolean> => {
    const view = await emptyPrompt(tmux, pane);
    // With no brackets, which a killed program may have left asked for.
    const input = { keys: ['C-u'], raw: `${line}\n` };
    return view !== null && (await typeIfShown(tmux, view, landmarksOf(view), input)).typed;
  };
  return (await poll(typed, PROMPT_MS)) !== null;
}

/** The pane, if its shell shows a prompt of a usual form with nothing typed at it. */
export async function emptyPrompt(tmux: TmuxServer, pane: ShellPane): Promise<PaneView | null> {
  const at = await cursorLine(tmux, pane);
  return at && PROMPTS.some((prompt) => prompt.test(at.line)) && !TYPED.test(at.line)
    ? at.view
    : null;
}

/** Null unless its shell has the keyboard. */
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
  return (await shellOf(tmux, pane))?.name === 'fish';
}

async function shellOf(
  tmux: TmuxServer,
  { pid, shell = pid }: ShellPane,
): Promise<ProcessNode | null> {
  const table = await tmux.host.processes.snapshot();
  return shell === pid || table.ancestors(shell).includes(pid) ? table.tree(shell) : null;
}

/** A person's shell that holds the keyboard, and runs nothing in front of itself. */
function isIdleShell({ argv, foreground, children }: ProcessNode): boolean {
  return isPersonsShell(argv) && foreground && !children.some((child) => child.foreground);
}
