import type { Host } from './host';

/** Whether a process of this machine has a client at a port, other than itself and Panelight. */
export async function hasOtherClients(
  { inspector }: Host,
  pids: number[],
  port: number,
): Promise<boolean> {
  const serverFiles = (await Promise.all(pids.map((pid) => inspector.openFiles(pid)))).flat();
  // Nothing could be read, so another client cannot be ruled out.
  if (serverFiles.length === 0) return true;
  const ownFiles = await inspector.openFiles(process.pid);
  const connections = await inspector.connectionsAmong([...serverFiles, ...ownFiles]);
  const accepted = connections.filter(({ local }) => local.endsWith(`:${port}`));
  return accepted.some(
    (server) =>
      !connections.some(({ local, remote }) => local === server.remote && remote === server.local),
  );
}
