import type { Screen } from '../model/verdict';
import { firstRows } from './framing';
import { shownValue } from './options';
import type { Query, TmuxServer } from './server';
import { newMarker } from './syntax';

/** A pane's screen, with all the state that matters for typing into it. */
export interface PaneView extends Screen {
  id: string;
  pid: number;
  /** The same lines as `text`, with their colours as escape sequences. */
  styled: string;
  cursorLine: number;
  /** The values of the `SIZE` and `CURSOR` formats. */
  size: string;
  cursor: string;
  dead: boolean;
  /** `select-pane -d`, under which tmux drops keys and reports success. */
  inputOff: boolean;
  /** With `synchronize-panes` on: whether that is set on the pane itself or inherited. */
  synchronized: 'own' | 'inherited' | null;
}

export const SIZE = '#{pane_width}x#{pane_height}';
/** A hidden cursor rests wherever the program last drew, so its position is ignored. */
export const CURSOR = '#{?cursor_flag,#{cursor_x}+#{cursor_y},hidden}';
export const SYNCHRONIZE = 'synchronize-panes';

const FIELDS = 'pane_pid pane_height cursor_y pane_dead pane_input_off pane_synchronized'.split(
  ' ',
);

/** The query's answer is null if the pane has closed. */
export function viewQuery(id: string): Query<PaneView | null> {
  const marker = newMarker();
  const show = (format: string): string[] => ['display-message', '-p', '-t', id, marker + format];
  return {
    commands: [
      show([SIZE, CURSOR, ...FIELDS.map((field) => `#{${field}}`)].join(' ')),
      ['show-options', '-pq', '-t', id, SYNCHRONIZE],
      show('#{pane_title}'),
      ['capture-pane', '-p', '-t', id],
      show(''),
      ['capture-pane', '-p', '-e', '-t', id],
      show(''),
    ],
    read(output) {
      const [[facts = '', own = ''] = [], [title = '', text] = [], [, styled] = []] = output
        .split(marker)
        .slice(1)
        .map((part) => part.split(/\n([^]*)/));
      const [size = '', cursor = '', ...numbers] = facts.split(' ');
      const [pid, height = 0, cursorLine = 0, dead, inputOff, synchronized] = numbers.map(Number);
      if (!pid || !text || !styled) return null;
      const source = shownValue(own, SYNCHRONIZE) === 'on' ? 'own' : 'inherited';
      return {
        id,
        pid,
        text: firstRows(text, height),
        title,
        styled: firstRows(styled, height),
        cursorLine,
        size,
        cursor,
        dead: dead === 1,
        inputOff: inputOff === 1,
        synchronized: synchronized === 1 ? source : null,
      };
    },
  };
}

/** Null if the pane has closed. */
export async function viewPane(tmux: TmuxServer, id: string): Promise<PaneView | null> {
  return (await tmux.ask(viewQuery(id)))[0];
}
