// Decides on the one alert for a quota window that is nearly used up. Pure.
import type { AlertLog } from '../model/alert-log';
import type { Usage } from '../model/board';
import { composeUsage, type Alert } from './compose';
import type { PlanInput } from './plan';

const MINUTE = 60_000;

export function quotaKey({ kind, host, windowMinutes }: Usage): string {
  return `${kind} ${host} ${windowMinutes}`;
}

export function planUsage({ board, alertLog, settings, now }: PlanInput): {
  alerts: Alert[];
  usageTold: NonNullable<AlertLog['usageTold']>;
} {
  const usageTold = { ...alertLog.usageTold };
  const { usagePercent } = settings.alerts;
  const alerts: Alert[] = [];
  if (usagePercent === 0 || board.pause !== null) return { alerts, usageTold };
  for (const usage of board.usage) {
    const resetsAt = Date.parse(usage.resetsAt);
    // The reported end of one window varies a little, and the next ends a whole window later.
    const movedBy = resetsAt - (usageTold[quotaKey(usage)] ?? -Infinity);
    const isTold = movedBy < (usage.windowMinutes * MINUTE) / 2;
    if (isTold || resetsAt <= now || usage.usedPercent < usagePercent) continue;
    usageTold[quotaKey(usage)] = resetsAt;
    alerts.push(composeUsage(usage, { sound: settings.sound, now }));
  }
  return { alerts, usageTold };
}
