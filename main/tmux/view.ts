import type { Screen } from '../model/verdict';
import type { TmuxServer } from './server';
import { newMarker } from './syntax';

/** A pane with all that bears on typing into it. */
export interface PaneView extends Screen {
  id: string;
  pid: number;
  /** The same lines as `text`, with their colours as escape sequences. */
  styled: string;
  cursorLine: number;
  dead: boolean;
  /** `select-pane -d`, under which tmux drops keys and reports success. */
  inputOff: boolean;
  /** With `synchronize-panes` on: whether that is set on the pane itself or inherited. */
  synchronized: 'own' | 'inherited' | null;
}

const FIELDS = 'pane_pid cursor_y pane_dead pane_input_off pane_synchronized'.split(' ');

/** Null if the pane has closed. */
export async function viewPane(tmux: TmuxServer, id: string): Promise<PaneView | null> {
  const marker = newMarker();
  const show = (format: string): string[] => ['display-message', '-p', '-t', id, marker + format];
  const { stdout } = await tmux.attempt([
    show(FIELDS.map((field) => `#{${field}}`).join(' ')),
    ['show-options', '-pqv', '-t', id, 'synchronize-panes'],
    show('#{pane_title}'),
    ['capture-pane', '-p', '-t', id],
    show(''),
    ['capture-pane', '-p', '-e', '-t', id],
  ]);
  const [[facts, own] = [], [title, text] = [], [, styled] = []] = stdout
    .split(marker)
    .slice(1)
    .map((part) => part.split(/\n([^]*)/));
  const [pid, cursorLine, dead, inputOff, synchronized] = (facts ?? '').split(' ').map(Number);
  if (!pid || !text || !styled) return null;
  return {
    id,
    pid,
    text,
    title: title ?? '',
    styled,
    cursorLine: cursorLine ?? 0,
    dead: dead === 1,
    inputOff: inputOff === 1,
    synchronized: synchronized === 1 ? (own?.trim() === 'on' ? 'own' : 'inherited') : null,
  };
}
