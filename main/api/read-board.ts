import type { Board } from '../model/board';
import { createCore } from './core';

/** `getBoard` in this process, without loading the other operations. */
export async function readBoard(env: NodeJS.ProcessEnv, hosts: string[]): Promise<Board> {
  const core = createCore({ env, isOneOff: true, extraHosts: () => hosts });
  try {
    return await core.catchUp();
  } finally {
    core.monitor.close();
  }
}
