import type { RunTool, ToolResult } from './run-tool';

/** Calls a method on the session bus. Arguments are typed as dbus-send takes them: `int32:1`. */
export function callBus(
  run: RunTool,
  env: NodeJS.ProcessEnv,
  [service, ...call]: [service: string, path: string, method: string, ...args: string[]],
): Promise<ToolResult> {
  // With no address, dbus-send would start a bus of its own.
  if (!env.DBUS_SESSION_BUS_ADDRESS) {
    return Promise.resolve({ outcome: 'missing', stdout: '', stderr: '' });
  }
  return run(['dbus-send', '--print-reply', `--dest=${service}`, ...call], undefined, env);
}

/** Asking does not start the service, as calling it might. Null if the bus cannot be asked. */
export async function isOnBus(
  run: RunTool,
  env: NodeJS.ProcessEnv,
  service: string,
): Promise<boolean | null> {
  const { outcome, stdout } = await callBus(run, env, [
    'org.freedesktop.DBus',
    '/org/freedesktop/DBus',
    'org.freedesktop.DBus.NameHasOwner',
    `string:${service}`,
  ]);
  return outcome === 'missing' ? null : stdout.includes('boolean true');
}
