// What to say of an agent that still runs while its tmux server cannot be reached. Pure.
import { posix } from 'node:path';
import { shellQuote } from '../../hosts/shell';
import type { Host } from '../../hosts/host';
import type { Problem } from '../../model/board';

export interface Unreachable {
  reason: string;
  problem: Problem | null;
}

/** What is at the path of its socket: nothing, one that this tmux cannot use, or another server's. */
export type SocketState = 'gone' | 'refusing' | 'taken';

export const NO_ANSWER: Unreachable = { reason: 'tmux does not answer', problem: null };
export const ORPHANED: Unreachable = {
  reason: 'Its tmux server has ended, but its process still runs',
  problem: null,
};

export function unreachable(
  host: Host,
  server: { pid: number; socket: string },
  state: SocketState,
): Unreachable {
  const { pid, socket } = server;
  const renew = `kill -USR1 ${pid}`;
  const folder = shellQuote(posix.dirname(socket));
  const advice: Record<SocketState, string> = {
    gone: `its socket ${socket} is gone or cannot be read. To have tmux make it again, run: mkdir -p -m 700 ${folder} && ${renew}`,
    refusing: `tmux cannot talk to it at ${socket}, as when their versions differ. ${
      host.isLocal ? "Set tmux's path in the preferences to" : 'Put first on the PATH there'
    } the tmux that started it.`,
    taken: `another server has taken its socket ${socket}. Rename that file to keep the other, then run: ${renew}`,
  };
  const where = host.isLocal ? '' : `${host.name}: `;
  return {
    reason: 'It still runs, but its tmux server cannot be reached',
    problem: {
      code: 'tmux-failed',
      host: host.name,
      message: `${where}The tmux server with pid ${pid} still runs agents, but ${advice[state]}`,
    },
  };
}
