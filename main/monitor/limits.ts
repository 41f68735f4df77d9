/** On one tmux server, with or without an agent. */
export const MAX_PANES = 2000;

const [MAX_COLUMNS, MAX_ROWS] = [2000, 500];

export const OVERSIZE_REASON = `Its pane is over ${MAX_COLUMNS} columns or ${MAX_ROWS} rows`;

/** `size` is as in `120x40`. */
export function isOversize(size: string): boolean {
  const [columns = 0, rows = 0] = size.split('x').map(Number);
  return columns > MAX_COLUMNS || rows > MAX_ROWS;
}
