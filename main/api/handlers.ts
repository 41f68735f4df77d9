// Joins each group of operations to its code, and gives that code the parts that it uses.
import { ActionLocks } from '../actions/locks';
import { isOperationName, OPERATIONS, type Call, type Handlers } from '../model/api';
import * as groups from '../model/api/operations';
import type { Copy } from '../model/running-copy';
import type { Edit } from '../model/edit';
import { describeFault } from '../model/settings';
import type { Period } from '../store/history';
import type { Core } from './core';

/** What differs between a copy that keeps running and a one-off command. */
export interface HandlerDelegate {
  submit: (edit: Edit) => void;
  /** Reads every host again, where the board may be older than the call. */
  refreshAll: () => Promise<void>;
  /** An action has changed what panes show. */
  afterAction: () => void;
  /** The periods of work and waiting that have not ended yet. */
  openPeriods: () => Period[];
  checkIn: (copy: Copy) => Copy[];
  /** It stays after the call, and so will send what is held. */
  keepsRunning: boolean;
}

type AnyHandler = (payload: unknown, isWanted: () => boolean) => unknown;

/** Checks a name and a payload from outside against the table. */
export function parseCall(name: unknown, payload: unknown): Parameters<Call> {
  if (!isOperationName(name)) throw new Error('Unknown request.');
  const { data, error } = OPERATIONS[name].payload.safeParse(payload);
  if (error) throw new Error(describeFault(error));
  return [name, data];
}

/** Runs operations in this process. The code of a group is loaded when it is first called. */
export function localCall(core: Core, delegate: HandlerDelegate): Call {
  const { monitor, home, local, desktop, settingsFile, saved, now } = core;
  const { reports, history, mergeRequests } = core;
  const { agents, discovery } = monitor;
  const { submit, afterAction } = delegate;
  const locks = new ActionLocks(home.locks);
  const board = (): typeof monitor.board => monitor.board;
  const kinds = (): ReturnType<typeof monitor.kinds> => monitor.kinds();

  const loaders = new Map<string, () => Promise<object>>();
  function serve<Group extends object>(group: Group, load: () => Promise<Handlers<Group>>): void {
    let loaded: Promise<object> | undefined;
    for (const name of Object.keys(group)) loaders.set(name, () => (loaded ??= load()));
  }

  serve(groups.BOARD_OPERATIONS, async () => {
    const { boardHandlers } = await import('./operations/board');
    const [{ refreshAll }, { listeners }] = [delegate, monitor];
    return boardHandlers({ board, agents, discovery, local, refreshAll, listeners });
  });
  serve(groups.QUEUE_OPERATIONS, async () => {
    const { queueHandlers } = await import('./operations/queue');
    return queueHandlers({ agents, reports, submit, now });
  });
  serve(groups.JUMP_OPERATIONS, async () => {
    const { jumpHandlers } = await import('./operations/jump');
    const walkFile = home.walk;
    return jumpHandlers({ board, agents, discovery, desktop, locks, walkFile, submit, now });
  });
  serve(groups.ACTING_OPERATIONS, async () => {
    const { actingHandlers } = await import('./operations/acting');
    const parts = { board, agents, discovery, locks, saved, settingsFile, mergeRequests };
    const { keepsRunning } = delegate;
    const waiting = { home, held: core.held, listeners: monitor.listeners, keepsRunning };
    return actingHandlers({ ...parts, ...waiting, submit, afterAction });
  });
  serve(groups.RELAUNCH_OPERATIONS, async () => {
    const { relaunchHandlers } = await import('./operations/relaunch');
    const parts = { agents, discovery, kinds, locks, home, settingsFile };
    return relaunchHandlers({ ...parts, submit, afterAction, now });
  });
  serve(groups.LAUNCH_OPERATIONS, async () => {
    const { launchHandlers } = await import('./operations/launch');
    return launchHandlers({ board, discovery, kinds, home, settingsFile });
  });
  serve(groups.TASK_OPERATIONS, async () => {
    const { taskHandlers } = await import('./operations/tasks');
    const parts = { agents, discovery, local, desktop, locks, home, settingsFile };
    return taskHandlers({ ...parts, submit, afterAction });
  });
  serve(groups.CONVERSATION_OPERATIONS, async () => {
    const { conversationHandlers } = await import('./operations/conversations');
    return conversationHandlers(agents, discovery);
  });
  serve(groups.TIMELINE_OPERATIONS, async () => {
    const { timelineHandlers } = await import('./operations/timeline');
    return timelineHandlers({ history, settingsFile, openPeriods: delegate.openPeriods, now });
  });
  serve(groups.RULE_OPERATIONS, async () => {
    const { ruleHandlers } = await import('./operations/rules');
    const { holdReasonOf } = await import('../alerts/dispatcher');
    const whyHeld = (id: string): ReturnType<typeof holdReasonOf> =>
      holdReasonOf(id, { monitor, saved, settingsFile, now });
    return ruleHandlers({ board, agents, discovery, kinds, settingsFile, whyHeld, afterAction });
  });
  serve(groups.SETUP_OPERATIONS, async () => {
    const { setupHandlers } = await import('./operations/setup');
    return setupHandlers({ board, local, desktop, home, settingsFile });
  });
  serve(groups.COPY_OPERATIONS, () => Promise.resolve({ checkIn: delegate.checkIn }));

  return async (name, payload, isWanted = () => true) => {
    const [, checked] = parseCall(name, payload);
    const handlers = (await loaders.get(name)?.()) as Record<string, AnyHandler> | undefined;
    const handler = handlers?.[name];
    if (handler === undefined) throw new Error('Only the app can do that.');
    return (await handler(checked, isWanted)) as never;
  };
}
