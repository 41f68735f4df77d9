// Linux terminals that are driven over the session bus.
import { callBus, isOnBus } from '../bus';
import { numberIn, type ToolResult } from '../tool';
import { busOf, UNTOLD, type Surroundings, type Tab } from './tab';

/** Its only way to a tab is that of GNOME Shell's search, with `shell-integration-enabled` on. */
export function gnomeTerminalTab(around: Surroundings): Tab | null {
  const screen = /\/([\da-f_]{36})$/.exec(around.env.get('GNOME_TERMINAL_SCREEN') ?? '')?.[1];
  if (screen === undefined) return null;
  return {
    raisesWindow: true,
    async select() {
      const { outcome } = await callBus(around.run, busOf(around), [
        around.env.get('GNOME_TERMINAL_SERVICE') ?? 'org.gnome.Terminal',
        '/org/gnome/Terminal/SearchProvider',
        'org.gnome.Shell.SearchProvider2.ActivateResult',
        `string:${screen.replaceAll('_', '-')}`,
        'array:string:',
        'uint32:0',
      ]);
      return outcome === 'ok';
    },
    isFocused: UNTOLD,
  };
}

export function konsoleTab(around: Surroundings): Tab | null {
  const service = around.env.get('KONSOLE_DBUS_SERVICE');
  const window = around.env.get('KONSOLE_DBUS_WINDOW') ?? '';
  const session = numberIn(around.env.get('KONSOLE_DBUS_SESSION') ?? '', /\/(\d+)$/);
  if (!service || !window.startsWith('/') || session === null) return null;
  const call = (method: string, ...args: string[]): Promise<ToolResult> =>
    callBus(around.run, busOf(around), [
      service,
      window,
      `org.kde.konsole.Window.${method}`,
      ...args,
    ]);
  return {
    raisesWindow: false,
    select: async () => (await call('setCurrentSession', `int32:${session}`)).outcome === 'ok',
    async isFocused() {
      const current = numberIn((await call('currentSession')).stdout, /int32 (\d+)/);
      if (current !== session) return current === null ? null : false;
      // The tab is on top in its window, which may be any of this process's.
      const { stdout } = await callBus(around.run, busOf(around), [
        service,
        '/Windows',
        'org.freedesktop.DBus.Introspectable.Introspect',
      ]);
      return stdout.match(/<node name="\d+"/g)?.length === 1 || null;
    },
  };
}

const GHOSTTY = 'com.mitchellh.ghostty';

/** After version 1.3.1. dbus-send cannot write an array of variants, so this takes gdbus. */
export function ghosttyTab(around: Surroundings): Tab | null {
  const surface = around.env.get('GHOSTTY_SURFACE_ID') ?? '';
  if (!/^(0x[\da-f]+|\d+)$/.test(surface)) return null;
  return {
    raisesWindow: true,
    async select() {
      if (!(await isOnBus(around.run, busOf(around), GHOSTTY))) return false;
      const { outcome } = await around.run([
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
    isFocused: UNTOLD,
  };
}
