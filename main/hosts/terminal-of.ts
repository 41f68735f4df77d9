import type { Host } from './host';

const TERMINAL_DEVICE = /^\/dev\/(?:pts\/|ttys?)\d+$/;

/** The terminal device that a process has open. */
export async function terminalOf(host: Host, pid: number): Promise<string | null> {
  return (await host.inspector.openFiles(pid)).find((file) => TERMINAL_DEVICE.test(file)) ?? null;
}
