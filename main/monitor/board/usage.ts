// The quotas on the board: the newest figure for each window that has not ended. Pure.
import type { Usage } from '../../model/board';

/** A quota as one agent last wrote it down, at the time `at`. */
export interface UsageReading {
  usage: Usage;
  at: number;
}

export function currentUsage(readings: UsageReading[], now: number): Usage[] {
  const newest = new Map<string, Usage>();
  for (const { usage } of readings.toSorted((a, b) => a.at - b.at)) {
    newest.set(`${usage.host} ${usage.kind} ${usage.windowMinutes}`, usage);
  }
  return [...newest.values()].filter(({ resetsAt }) => Date.parse(resetsAt) > now);
}
