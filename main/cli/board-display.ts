import type { Board } from '../model/board';
import { boardLines, styleFor } from './board-lines';

export interface Display {
  show(board: Board): void;
  close(): void;
}

const ENTER_SCREEN = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE_SCREEN = '\x1b[?7h\x1b[?25h\x1b[?1049l';

/** A heading stays above a board that is drawn in place, and otherwise goes to stderr. */
export function displayFor(json: boolean, out: NodeJS.WriteStream, heading?: string): Display {
  if (out.isTTY && !json) return fullScreen(out, heading?.split('\n') ?? []);
  if (heading) console.error(heading);
  const text = (board: Board): string =>
    json ? JSON.stringify(board) : `${boardLines(board, styleFor(out), Date.now()).join('\n')}\n`;
  return { show: (board) => out.write(`${text(board)}\n`), close: () => undefined };
}

/** Drawn in place, with clocks that tick. */
function fullScreen(out: NodeJS.WriteStream, heading: string[]): Display {
  let board: Board | null = null;
  let drawn = '';
  const draw = (): void => {
    if (board === null) return;
    const lines = [...heading, ...boardLines(board, styleFor(out), Date.now())];
    const room = out.rows || Infinity;
    if (lines.length > room) lines.splice(room - 1, Infinity, `… ${lines.length - room + 1} more`);
    const frame = `\x1b[H${lines.map((line) => `\x1b[2K${line}`).join('\n')}\x1b[J`;
    if (frame !== drawn) out.write((drawn = frame));
  };
  const clock = setInterval(draw, 1000);
  out.on('resize', draw).write(ENTER_SCREEN);
  return {
    show(next) {
      board = next;
      draw();
    },
    close() {
      clearInterval(clock);
      out.off('resize', draw).write(LEAVE_SCREEN);
    },
  };
}
