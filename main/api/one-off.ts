// Runs operations in a command's own process. It saves no facts: its edits go to the inbox.
import { OPERATIONS, type Call } from '../model/api';
import type { ClientOptions } from './client';
import { createCore } from './core';
import { startFollowing } from './follow';
import { localCall } from './handlers';

export interface OneOff {
  call: Call;
  close(): void;
}

export function openOneOff(env: NodeJS.ProcessEnv, options: ClientOptions = {}): OneOff {
  const { hosts = [], waitForHosts = () => Infinity, follows = false } = options;
  const core = createCore({ env, isOneOff: !follows, extraHosts: () => hosts });
  const call = localCall(core, {
    submit: (edit) => core.saved.post(edit),
    refreshAll: () => Promise.resolve(),
    afterAction: () => undefined,
    openPeriods: () => core.history.open(),
    checkIn: () => [],
    keepsRunning: false,
  });
  let caughtUp: Promise<unknown> | undefined;
  let stopFollowing: (() => void) | undefined;
  async function catchUp(): Promise<void> {
    await core.catchUp(() => waitForHosts(core.updateBoard()));
    if (follows) stopFollowing = startFollowing(core);
  }
  return {
    async call(name, payload, isWanted) {
      if (OPERATIONS[name].usesBoard) await (caughtUp ??= catchUp());
      return call(name, payload, isWanted);
    },
    close() {
      stopFollowing?.();
      core.monitor.close();
    },
  };
}
