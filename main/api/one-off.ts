// Runs operations in a command's own process. It saves no facts: its edits go to the inbox.
import { OPERATIONS, type Call } from '../model/api';
import type { ClientOptions } from './client';
import { createCore } from './core';
import { localCall } from './handlers';

export interface OneOff {
  call: Call;
  close(): void;
}

export function openOneOff(env: NodeJS.ProcessEnv, options: ClientOptions = {}): OneOff {
  const { hosts = [], waitForHosts } = options;
  const core = createCore({ env, isOneOff: true, extraHosts: () => hosts });
  const call = localCall(core, {
    submit: (edit) => core.saved.post(edit),
    refreshAll: () => Promise.resolve(),
    afterAction: () => undefined,
    openPeriods: () => core.history.open(),
    checkIn: () => [],
  });
  let caughtUp: Promise<unknown> | undefined;
  return {
    async call(name, payload) {
      if (OPERATIONS[name].usesBoard) {
        await (caughtUp ??= core.catchUp(waitForHosts && (() => waitForHosts(core.updateBoard()))));
      }
      return call(name, payload);
    },
    close: () => core.monitor.close(),
  };
}
