// How long the monitor may go without listing a server's panes. Pure.

export const QUIET_SLOWDOWN = 4;
const STILL_SLOWDOWN = 2;
const BATTERY_SLOWDOWN = 3;
// A much longer gap between two readings would be taken for sleep, and no agent would count as stuck.
const LONGEST_AT_WORK_MS = 20_000;
export const LONGEST_AT_REST_MS = 20_000;

/** What the person has chosen, and is doing. */
export interface Demand {
  pollIntervalMs: number;
  onBattery: boolean;
  /** They are reading the rows, so what each agent is doing has to stay fresh. */
  isOnShow: boolean;
}

export interface ServerActivity {
  hasWork: boolean;
  /** Nothing has happened for a while, and its terminals are watched for what happens next. */
  isQuiet: boolean;
  /** The same where terminals cannot be watched, so only a sweep will tell. */
  isStill?: boolean;
  /** For how long it had been quiet at the last sweep, with no agent waiting. */
  restMs?: number;
}

export function sweepIntervalMs(demand: Demand, server: ServerActivity): number {
  const usual = demand.pollIntervalMs * (demand.onBattery ? BATTERY_SLOWDOWN : 1);
  const slowdown = server.isQuiet ? QUIET_SLOWDOWN : server.isStill ? STILL_SLOWDOWN : 1;
  const eased = Math.max(usual * slowdown, Math.min(server.restMs ?? 0, LONGEST_AT_REST_MS));
  const ms = demand.isOnShow ? usual : eased;
  return server.hasWork ? Math.min(ms, LONGEST_AT_WORK_MS) : ms;
}
