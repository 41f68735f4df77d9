import { numberIn, type RunTool } from '../run-tool';
import type { Presence } from '../types';

export async function macPresence(run: RunTool): Promise<Presence> {
  const [input, root] = await Promise.all([
    run(['ioreg', '-r', '-d', '1', '-c', 'IOHIDSystem']),
    run(['ioreg', '-n', 'Root', '-d', '1']),
  ]);
  const idleNs = numberIn(input.stdout, /"HIDIdleTime" = (\d+)/);
  return {
    idleMs: idleNs === null ? null : Math.round(idleNs / 1e6),
    locked: /"CGSSessionScreenIsLocked" ?= ?Yes/.test(root.stdout),
  };
}
