import { isOnBus } from '../dbus';
import { busOf, focusUnknown, type Tab, type TabContext } from './tab';

const GHOSTTY = 'com.mitchellh.ghostty';

/** On Linux, after version 1.3.1. It uses gdbus, as dbus-send cannot send an array of variants. */
export function ghosttyTab(context: TabContext): Tab | null {
  const surface = context.env.get('GHOSTTY_SURFACE_ID') ?? '';
  if (!/^(0x[\da-f]+|\d+)$/.test(surface)) return null;
  return {
    raisesWindow: true,
    async select() {
      if (!(await isOnBus(context.run, busOf(context), GHOSTTY))) return false;
      const { outcome } = await context.run([
        'gdbus',
        ...['call', '--session', '--dest', GHOSTTY, '--object-path', '/com/mitchellh/ghostty'],
        ...[
          '--method',
          'org.gtk.Actions.Activate',
          'present-surface',
          `[<uint64 ${surface}>]`,
          '{}',
        ],
      ]);
      return outcome === 'ok';
    },
    isFocused: focusUnknown,
  };
}
