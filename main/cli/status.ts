// Status lines and scripts run this all day, so it loads the monitor only if no owner answers.
import { askOwner, callerOf } from '../api/socket/client';
import type { Board } from '../model/board';
import { homeOf } from '../store/home';

export interface StatusOptions {
  json?: boolean;
  host?: string[];
}

export async function status({ json, host = [] }: StatusOptions): Promise<void> {
  const { env } = process;
  const answer = await askOwner(homeOf(env).lock, {
    name: 'getBoard',
    caller: callerOf(env, host),
  });
  const board =
    answer.status === 'answered' && answer.outcome.ok
      ? (answer.outcome.value as Board)
      : await (await import('../api/read-board')).readBoard(env, host);
  if (json) return console.log(JSON.stringify(board));
  const { boardLines, styleFor } = await import('./board-lines');
  console.log(boardLines(board, styleFor(process.stdout), Date.now()).join('\n'));
}
