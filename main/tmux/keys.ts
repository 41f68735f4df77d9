// Types into a pane. Input is sent as a script on stdin, so a frozen server cannot run it later.
import { randomUUID } from 'node:crypto';
import { searchFor, stillShows, takesKeys, type ExpectedLine } from './screen-check';
import type { TmuxServer } from './server';
import { newMarker, type Command, type Step } from './syntax';
import { SYNCHRONIZE, viewQuery, type PaneView } from './pane-view';

/** If there are both keys and text, the keys are sent first. */
export interface Input {
  /** Key names as tmux knows them, such as `C-c`. */
  keys?: readonly string[];
  /** Pasted byte for byte, as a bracketed paste if the program has turned that mode on. */
  paste?: string;
  /** Never a bracketed paste, because a killed program may have left that mode on. */
  raw?: string;
  /** Commands that run in the same step, and only if the input was typed. */
  afterwards?: Command[];
}

export interface Outcome {
  typed: boolean;
  /** The pane just before the check. Null if it has closed. */
  view: PaneView | null;
  /** If nothing was typed, the lines that tmux did not find. */
  missing: string[];
}

/**
 * Types only if the pane still shows the expected lines. The server runs the check and the input as
 * one step, with no hook or pane output between them. With null, any screen is accepted.
 */
export async function typeIfShown(
  tmux: TmuxServer,
  pane: PaneView,
  expected: readonly ExpectedLine[] | null,
  { keys = [], paste, raw, afterwards = [] }: Input,
): Promise<Outcome> {
  const { id } = pane;
  const [buffer, text] = [`panelight-${randomUUID()}`, paste ?? raw];
  const [typed, refused] = [newMarker(), newMarker()];
  const view = viewQuery(id);
  const alone = keys.length > 0 ? unsynchronize(pane) : { before: [], after: [] };
  const input: Command[] = [];
  if (keys.length > 0) input.push(['send-keys', '-t', id, '--', ...keys]);
  if (text) input.push(['paste-buffer', paste ? '-pr' : '-r', '-d', '-b', buffer, '-t', id]);
  const dropBuffer = text ? [['delete-buffer', '-b', buffer]] : [];
  const guarded: Step = {
    pane: id,
    when: expected === null ? takesKeys(pane) : stillShows(pane, expected),
    then: [...input, ['display-message', '-p', typed], ...afterwards],
    otherwise: [
      // Not `display-message`, which treats `%` as the start of a date format.
      [
        'list-panes',
        '-t',
        id,
        '-f',
        `#{==:#{pane_id},${id}}`,
        '-F',
        refused + searchFor(expected ?? []),
      ],
    ],
  };
  try {
    const { stdout } = await tmux.attempt([
      ...(text ? [['set-buffer', '-b', buffer, '--', text]] : []),
      ...alone.before,
      ...view.commands,
      ...leaveMode(id),
      guarded,
      ...alone.after,
      ...dropBuffer,
    ]);
    const rows = stdout.split(refused)[1]?.trim().split(/\s/) ?? [];
    return {
      typed: stdout.includes(typed),
      view: view.read(stdout),
      missing: (expected ?? []).filter((_, at) => rows[at] === '0').map(({ line }) => line),
    };
  } catch (error) {
    await tmux.attempt([...alone.after, ...dropBuffer]).catch(() => undefined);
    throw error;
  }
}

/** Presses one key in a pane's shell, by tmux's name for it. */
export async function press(tmux: TmuxServer, pane: PaneView, key: string): Promise<void> {
  const { typed } = await typeIfShown(tmux, pane, null, { keys: [key] });
  if (!typed) throw new Error('Its pane takes no keys now, so nothing was typed.');
}

/**
 * Leaves copy mode, which would consume keys and strip a paste's brackets. In tmux 3.3 and 3.4 a
 * hook that prints reopens the mode, so a second command is tried, which fires a different hook.
 */
function leaveMode(pane: string): Step[] {
  return [
    ['copy-mode', '-q', '-t', pane],
    ['send-keys', '-X', '-t', pane, 'cancel'],
  ].map((leave) => ({ pane, when: '#{pane_in_mode}', then: [leave] }));
}

/** `synchronize-panes` would copy keys to the other panes of the window. */
function unsynchronize({ id, synchronized }: PaneView): { before: Command[]; after: Command[] } {
  if (synchronized === null) return { before: [], after: [] };
  const option = ['set-option', '-p', '-t', id];
  return {
    before: [[...option, SYNCHRONIZE, 'off']],
    after: [[...option, ...(synchronized === 'own' ? [SYNCHRONIZE, 'on'] : ['-u', SYNCHRONIZE])]],
  };
}
