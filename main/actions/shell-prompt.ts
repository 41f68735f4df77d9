// Tells a shell that waits for a new command from one that waits for anything else.
import { setTimeout as delay } from 'node:timers/promises';
import { SHELL_NAME } from '../monitor/cards';
import { press } from '../tmux/keys';
import type { Pane } from '../tmux/listing';
import type { TmuxServer } from '../tmux/server';
import { viewPane, type PaneView } from '../tmux/view';

const REDRAW_MS = 2000;
const POLL_MS = 50;
/** A `>` is how shells ask for the rest of a command, so it never ends an empty prompt. */
const PROMPT_END = /[$#%❯]$/;
const TYPED = /[$#%❯>]\s+\S/;

/** The pane at a prompt that it has just drawn, or null. One that looks busy is sent no key. */
export async function freshPrompt(tmux: TmuxServer, pane: Pane): Promise<PaneView | null> {
  const before = await emptyPrompt(tmux, pane);
  if (before === null) return null;
  // This ends what the screen does not show, such as vi's command mode.
  await press(tmux, before, 'C-c');
  const deadline = performance.now() + REDRAW_MS;
  while (performance.now() < deadline) {
    await delay(POLL_MS);
    const view = await emptyPrompt(tmux, pane);
    if (view && (view.cursorLine !== before.cursorLine || view.text !== before.text)) return view;
  }
  return null;
}

async function emptyPrompt(tmux: TmuxServer, pane: Pane): Promise<PaneView | null> {
  const view = (await isIdleShell(tmux, pane)) ? await viewPane(tmux, pane.id) : null;
  if (view?.pid !== pane.pid || view.inputOff) return null;
  const line = view.text.split('\n')[view.cursorLine]?.trimEnd() ?? '';
  return PROMPT_END.test(line) && !TYPED.test(line) ? view : null;
}

/** A shell that was started for a person, holds the keyboard, and runs nothing in front of itself. */
async function isIdleShell(tmux: TmuxServer, pane: Pane): Promise<boolean> {
  const shell = pane.exit ? null : (await tmux.host.processes.snapshot()).tree(pane.pid);
  if (!shell?.foreground || !SHELL_NAME.test(shell.name)) return false;
  const runsScript = shell.argv.slice(1).some((word) => /^(?:[^-]|-[a-z]*c$)/.test(word));
  return !runsScript && !shell.children.some((child) => child.foreground);
}
