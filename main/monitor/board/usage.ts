// The quotas on the board: the newest figure for each window that has not ended.
import type { Usage } from '../../model/board';

/** A quota as one agent last wrote it down, at the time `at`. */
export interface UsageReading {
  usage: Usage;
  at: number;
}

/** A quota is the account's, so its figure is kept after the agent has gone, until it resets. */
export class UsageKeeper {
  private readonly newest = new Map<string, UsageReading>();

  update(readings: UsageReading[], now: number): Usage[] {
    for (const reading of readings) {
      const { host, kind, windowMinutes } = reading.usage;
      const key = `${host} ${kind} ${windowMinutes}`;
      if (reading.at >= (this.newest.get(key)?.at ?? -Infinity)) this.newest.set(key, reading);
    }
    return [...this.newest.values()]
      .map(({ usage }) => usage)
      .filter(({ resetsAt }) => Date.parse(resetsAt) > now)
      .sort(
        (a, b) =>
          a.host.localeCompare(b.host) ||
          a.kind.localeCompare(b.kind) ||
          a.windowMinutes - b.windowMinutes,
      );
  }
}
