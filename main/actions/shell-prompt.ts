// Tells a shell that waits for a new command from one that waits for anything else.
import { SHELL_NAMES } from '../agents/kinds/shell';
import type { ProcessNode } from '../model/process';
import { SHELL_NAME } from '../monitor/cards';
import { press } from '../tmux/keys';
import type { Pane } from '../tmux/listing';
import type { TmuxServer } from '../tmux/server';
import { viewPane, type PaneView } from '../tmux/view';
import { poll } from './poll';

type ShellPane = Pick<Pane, 'id' | 'pid'>;

const REDRAW_MS = 2000;
const POLL_MS = 50;
/** A `>` is how shells ask for the rest of a command, so it never ends an empty prompt. */
const PROMPT_END = /[$#%❯]$/;
const TYPED = /[$#%❯>]\s+\S/;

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
  return poll(redrawn, REDRAW_MS, POLL_MS);
}

/** The pane, if its shell shows a prompt of a usual form with nothing typed at it. */
export async function emptyPrompt(tmux: TmuxServer, pane: ShellPane): Promise<PaneView | null> {
  const shell = (await tmux.host.processes.snapshot()).tree(pane.pid);
  const view = shell && isIdleShell(shell) ? await viewPane(tmux, pane.id) : null;
  if (view?.pid !== pane.pid || view.dead || view.inputOff) return null;
  const line = view.text.split('\n')[view.cursorLine]?.trimEnd() ?? '';
  return PROMPT_END.test(line) && !TYPED.test(line) ? view : null;
}

/** A shell that was started for a person, holds the keyboard, and runs nothing in front of itself. */
export function isIdleShell({ name, argv, foreground, children }: ProcessNode): boolean {
  const isShell = SHELL_NAME.test(name) || SHELL_NAMES.includes(name);
  const runsScript = argv.slice(1).some((word) => /^(?:[^-]|-\w*c)/.test(word));
  return isShell && foreground && !runsScript && !children.some((child) => child.foreground);
}
