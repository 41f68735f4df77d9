// The verbs that change what Panelight remembers. Each is silent when it succeeds.
import { resolvePane } from '../actions/target';
import { Intents } from '../api/intents';
import { pinPane } from '../api/rule-trials';
import type { Station } from '../api/station';
import { withStation } from './once';
import { UsageError } from './usage-error';
import { agentOf, withBoard, type HostOptions } from './with-board';

export interface UndoOptions extends HostOptions {
  undo?: boolean;
}

export function intentsOf(station: Station): Intents {
  return new Intents(station, (edit) => station.inbox.post(edit));
}

function edit(
  target: string,
  options: HostOptions,
  act: (intents: Intents, id: string) => void,
): Promise<void> {
  return withBoard(options, (station) => act(intentsOf(station), agentOf(station, target).id));
}

export function dismiss(target: string, options: UndoOptions): Promise<void> {
  return edit(target, options, (intents, id) =>
    options.undo ? intents.markUnseen(id) : intents.dismiss(id),
  );
}

export function snooze(target: string, minutes: number, options: HostOptions): Promise<void> {
  return edit(target, options, (intents, id) => intents.snooze(id, minutes));
}

export function mute(target: string, options: UndoOptions): Promise<void> {
  return edit(target, options, (intents, id) => intents.setMuted(id, !options.undo));
}

export function label(target: string, name: string, options: HostOptions): Promise<void> {
  return edit(target, options, (intents, id) => intents.setLabel(id, name));
}

export function pause(minutes: number | null, off: boolean): Promise<void> {
  if (off && minutes !== null) throw new UsageError('Give a duration or --off, not both.');
  return withStation((station) =>
    off ? intentsOf(station).unpause() : intentsOf(station).pause(minutes),
  );
}

export function pin(pane: string, kind: string, options: HostOptions): Promise<void> {
  return withBoard(options, ({ monitor }) =>
    pinPane(monitor, resolvePane(pane, monitor), kind === 'auto' ? null : kind),
  );
}
