/** On one tmux server, with or without an agent. */
export const MAX_PANES = 2000;

const MAX_COLUMNS = 2000;

export const OVERSIZE_REASON = `Its pane is over ${MAX_COLUMNS} columns wide`;

/** `size` is as in `120x40`. */
export function isOversize(size: string): boolean {
  return parseInt(size) > MAX_COLUMNS;
}

const MAX_ROWS = 2000;
const MAX_BLANK_ROWS = 200;
const BLANK_RUN = new RegExp(`\\n{${MAX_BLANK_ROWS + 1},}`, 'g');

/** Of a very tall pane, the last rows that hold something. tmux allows 10,000. */
export function rowsThatMatter(screen: string): string {
  const text = screen.replace(BLANK_RUN, '\n'.repeat(MAX_BLANK_ROWS));
  return text.length < MAX_ROWS ? text : text.split('\n').slice(-MAX_ROWS).join('\n');
}
