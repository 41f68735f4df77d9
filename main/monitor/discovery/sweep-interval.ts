// How long the monitor may go without listing a server's panes. Pure.

export const QUIET_SLOWDOWN = 4;
const BATTERY_SLOWDOWN = 3;
// A much longer gap between two readings would be taken for sleep, and no agent would count as stuck.
const LONGEST_AT_WORK_MS = 20_000;

/** What the person has chosen, and is doing. */
export interface Demand {
  pollIntervalMs: number;
  onBattery: boolean;
  /** They are reading the rows, so what each agent is doing has to stay fresh. */
  isOnShow: boolean;
}

export function sweepIntervalMs(
  demand: Demand,
  server: { isQuiet: boolean; hasWork: boolean },
): number {
  const ms =
    demand.pollIntervalMs *
    (demand.onBattery ? BATTERY_SLOWDOWN : 1) *
    (server.isQuiet && !demand.isOnShow ? QUIET_SLOWDOWN : 1);
  return server.hasWork ? Math.min(ms, LONGEST_AT_WORK_MS) : ms;
}
