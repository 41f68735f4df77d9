// The commands that change what Panelight remembers. Each is silent when it succeeds.
import { connect, targetOf, withAgent, type HostOptions } from './connect';
import { UsageError } from './usage-error';

export interface UndoOptions extends HostOptions {
  undo?: boolean;
}

export interface DismissOptions extends UndoOptions {
  all?: boolean;
}

export function dismiss(target: string | undefined, options: DismissOptions): Promise<void> {
  if ((target === undefined) !== Boolean(options.all)) {
    throw new UsageError('Give a target or --all, and not both.');
  }
  if (target === undefined) {
    return connect(options, async (call) => {
      const { queue } = await call('getBoard', undefined);
      await call('dismissAll', { ids: queue });
    });
  }
  const name = options.undo ? 'markUnseen' : 'dismiss';
  return withAgent(target, options, (call, { id }) => call(name, { id }));
}

export function snooze(target: string, minutes: number, options: HostOptions): Promise<void> {
  return withAgent(target, options, (call, { id }) => call('snooze', { id, minutes }));
}

export function mute(target: string, options: UndoOptions): Promise<void> {
  return withAgent(target, options, (call, { id }) =>
    call('setMuted', { id, muted: !options.undo }),
  );
}

export function label(target: string, name: string, options: HostOptions): Promise<void> {
  return withAgent(target, options, (call, { id }) => call('setLabel', { id, label: name }));
}

export function forget(target: string, options: HostOptions): Promise<void> {
  return connect(options, async (call) => {
    const { id } = await call('findAgent', { ...targetOf(target), prefersClosed: true });
    await call('forget', { id });
  });
}

export function pause(minutes: number | null, off: boolean): Promise<void> {
  if (off && minutes !== null) throw new UsageError('Give a duration or --off, not both.');
  return connect({}, (call) => (off ? call('unpause', undefined) : call('pause', { minutes })));
}

export function pin(target: string, kind: string, options: HostOptions): Promise<void> {
  return connect(options, async (call) => {
    const pane = await call('findPane', targetOf(target));
    await call('pinPane', { pane, kind: kind === 'auto' ? null : kind });
  });
}
