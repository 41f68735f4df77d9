// Questions about one process, on any host.
import type { ProcessNode } from '../model/process';
import type { Host } from './host';

export function variablesOf(
  host: Host,
  pid: number,
  names: string[],
): Promise<Record<string, string>> {
  return host.inspector.variables(pid, names);
}

export function directoryOf(host: Host, pid: number): Promise<string | null> {
  return host.inspector.directory(pid);
}

export function openFilesOf(host: Host, pid: number): Promise<string[]> {
  return host.inspector.openFiles(pid);
}

export function portsOf(host: Host, pid: number): Promise<number[]> {
  return host.inspector.listeningPorts(pid);
}

/** When a process started, in milliseconds since the epoch, to within a second. */
export function startTimeOf(host: Host, { started }: ProcessNode): Promise<number> {
  return Promise.resolve(host.processes.startTime(started));
}
