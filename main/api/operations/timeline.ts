import type { Handlers } from '../../model/api';
import type { TIMELINE_OPERATIONS } from '../../model/api/operations';
import { buildTimeline, dayOf } from '../../monitor/board/timeline';
import type { History, Period } from '../../store/history';
import type { SettingsFile } from '../../store/settings-file';

interface Parts {
  history: History;
  settingsFile: Pick<SettingsFile, 'settings'>;
  openPeriods: () => Period[];
  now: () => number;
}

export function timelineHandlers(parts: Parts): Handlers<typeof TIMELINE_OPERATIONS> {
  const { history, settingsFile, openPeriods, now } = parts;
  return {
    getTimeline({ daysAgo, day = dayOf(now(), daysAgo) }) {
      const periods = [...history.since(day[0]), ...openPeriods()];
      const recording = settingsFile.settings.history;
      return buildTimeline(periods, day, { now: now(), recording, notBefore: history.clearedAt });
    },
    clearHistory: () => history.clear(now()),
  };
}
