import { closeSync, constants, openSync, writeFileSync } from 'node:fs';

export interface Picture {
  screen: string;
  title: string;
}

/** Draws a picture on a pane's terminal, as its program would. */
export function paint(tty: string, { screen, title }: Picture) {
  const file = openSync(tty, constants.O_WRONLY | constants.O_NOCTTY);
  writeFileSync(file, `\x1b]2;${title}\x07\x1b[H\x1b[2J${screen.trimEnd()}`);
  closeSync(file);
}
