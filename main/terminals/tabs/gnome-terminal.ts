import { callBus } from '../dbus';
import { busOf, focusUnknown, type Tab, type TabContext } from './tab';

/** Selects a tab through its search provider, which needs `shell-integration-enabled`. */
export function gnomeTerminalTab(context: TabContext): Tab | null {
  const screen = /\/([\da-f_]{36})$/.exec(context.env.get('GNOME_TERMINAL_SCREEN') ?? '')?.[1];
  if (screen === undefined) return null;
  return {
    raisesWindow: true,
    async select() {
      const { outcome } = await callBus(context.run, busOf(context), [
        context.env.get('GNOME_TERMINAL_SERVICE') ?? 'org.gnome.Terminal',
        '/org/gnome/Terminal/SearchProvider',
        'org.gnome.Shell.SearchProvider2.ActivateResult',
        `string:${screen.replaceAll('_', '-')}`,
        'array:string:',
        'uint32:0',
      ]);
      return outcome === 'ok';
    },
    isFocused: focusUnknown,
  };
}
