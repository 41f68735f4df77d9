import { useRef } from 'preact/hooks';
import type { View } from '../../main/model/ipc';
import type { Settings } from '../../main/model/settings';

/** Resolves to the reason if the change was refused. */
export type Save = (change: (settings: Settings) => Settings) => Promise<string | null>;

export interface SectionProps {
  view: View;
  save: Save;
}

/** Saves one change at a time, each on top of the last, so that quick edits do not undo each other. */
export function useSave(settings: Settings): Save {
  const pushed = useRef(settings);
  const latest = useRef(settings);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  if (pushed.current !== settings) pushed.current = latest.current = settings;

  return (change) => {
    const saved = queue.current.then(async () => {
      const next = change(latest.current);
      const outcome = await window.panelight.request('saveSettings', next);
      if (!outcome.ok) return outcome.message;
      latest.current = next;
      return null;
    });
    queue.current = saved;
    return saved;
  };
}
