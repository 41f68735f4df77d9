import { LOCAL } from '../hosts/local';
import type { Usage } from '../model/board';
import { shortDuration } from '../model/wording';
import { connect, type HostOptions } from './connect';

export interface UsageOptions extends HostOptions {
  json?: boolean;
}

export function usage(options: UsageOptions): Promise<void> {
  return connect(options, async (call) => {
    const { usage } = await call('getBoard', undefined);
    console.log(options.json ? JSON.stringify(usage) : usageLines(usage, Date.now()).join('\n'));
  });
}

export function usageLines(quotas: Usage[], now: number): string[] {
  if (quotas.length === 0)
    return ['No agent has reported a quota for a window that is still open.'];
  const rows = quotas.map(({ kind, host, windowMinutes, usedPercent, resetsAt }) => ({
    name: host === LOCAL ? kind : `${kind} on ${host}`,
    window: shortDuration(windowMinutes * 60_000).replace(' 00m', ''),
    used: `${Math.floor(usedPercent)}%`,
    left: shortDuration(Date.parse(resetsAt) - now),
  }));
  const width = Math.max(...rows.map(({ name }) => name.length));
  return rows.map(
    ({ name, window, used, left }) =>
      `${name.padEnd(width)}  ${window.padStart(3)}  ${used.padStart(4)} used, resets in ${left}`,
  );
}
