import { callBus } from '../dbus';
import { numberIn, type ToolResult } from '../run-tool';
import { busOf, type Tab, type TabContext } from './tab';

export function konsoleTab(context: TabContext): Tab | null {
  const service = context.env.get('KONSOLE_DBUS_SERVICE');
  const window = context.env.get('KONSOLE_DBUS_WINDOW') ?? '';
  const session = numberIn(context.env.get('KONSOLE_DBUS_SESSION') ?? '', /\/(\d+)$/);
  if (!service || !window.startsWith('/') || session === null) return null;
  const call = (method: string, ...args: string[]): Promise<ToolResult> =>
    callBus(context.run, busOf(context), [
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
      // The tab is current in its window. That is the focused one only if Konsole has no other.
      const { stdout } = await callBus(context.run, busOf(context), [
        service,
        '/Windows',
        'org.freedesktop.DBus.Introspectable.Introspect',
      ]);
      return stdout.match(/<node name="\d+"/g)?.length === 1 || null;
    },
  };
}
