// The verbs that change what Panelight remembers. Each is silent when it succeeds.
import { resolvePane, resolveTarget } from '../actions/target';
import { Intents } from '../service/intents';
import { pinPane } from '../service/rule-trials';
import type { Station } from '../service/station';
import { withStation } from './once';
import { UsageError } from './usage-error';

export function intentsOf(station: Station): Intents {
  return new Intents(station, (edit) => station.inbox.post(edit));
}

function withAgent(target: string, act: (intents: Intents, id: string) => void): Promise<void> {
  return withStation(async (station) => {
    await station.catchUp();
    act(intentsOf(station), resolveTarget(target, station.board(), station.monitor).id);
  });
}

export function dismiss(target: string, undo: boolean): Promise<void> {
  return withAgent(target, (intents, id) => (undo ? intents.markUnseen(id) : intents.dismiss(id)));
}

export function snooze(target: string, minutes: number): Promise<void> {
  return withAgent(target, (intents, id) => intents.snooze(id, minutes));
}

export function mute(target: string, muted: boolean): Promise<void> {
  return withAgent(target, (intents, id) => intents.setMuted(id, muted));
}

export function pause(minutes: number | null, off: boolean): Promise<void> {
  if (off && minutes !== null) throw new UsageError('Give a duration or --off, not both.');
  return withStation((station) =>
    off ? intentsOf(station).unpause() : intentsOf(station).pause(minutes),
  );
}

export function pin(pane: string, kind: string): Promise<void> {
  return withStation(async (station) => {
    await station.catchUp();
    const { monitor } = station;
    await pinPane(monitor, resolvePane(pane, monitor), kind === 'auto' ? null : kind);
  });
}
