import { withStation } from './once';

export interface StatusOptions {
  json?: boolean;
  host?: string[];
}

export function status({ json, host }: StatusOptions): Promise<void> {
  return withStation(async (station) => {
    await station.catchUp();
    const board = station.board();
    if (json) return console.log(JSON.stringify(board));
    const { boardLines, styleFor } = await import('./board-lines');
    console.log(boardLines(board, styleFor(process.stdout), Date.now()).join('\n'));
  }, host);
}
