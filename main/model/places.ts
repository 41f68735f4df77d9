import type { Agent } from './board';

/** Whether a jump can lead to it. Outside tmux, only a running agent on this machine has a window. */
export function canJump({ tmux, place, host, closedAt }: Agent): boolean {
  if (tmux !== null) return true;
  return place !== 'tmux' && place !== 'none' && host === 'local' && closedAt === null;
}
