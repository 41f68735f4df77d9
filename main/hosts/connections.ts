import { readFile } from 'node:fs/promises';
import type { Host } from './host';
import { openFilesOf } from './process-info';

const ESTABLISHED = /^ *\d+: (\w+):(\w{4}) (\w+):(\w{4}) 01(?: +\S+){5} +(\d+)/gm;

/** Whether a process of this machine has a client at a port, other than itself and Panelight. */
export async function hasOtherClients(host: Host, pids: number[], port: number): Promise<boolean> {
  const own = (await Promise.all(pids.map((pid) => openFilesOf(host, pid)))).flat();
  // If nothing could be read, there may be.
  if (own.length === 0) return true;
  const files = [...own, ...(await openFilesOf(host, process.pid))];
  // lsof names a connection by its two ends. Linux gives its inode.
  const table = await readFile('/proc/net/tcp', 'utf8').catch(() => '');
  const byInode = [...table.matchAll(ESTABLISHED)]
    .filter((row) => files.includes(`socket:[${row[5]}]`))
    .map(([, here, from = '', there, to = '']) => {
      return `${here}:${parseInt(from, 16)}->${there}:${parseInt(to, 16)}`;
    });
  const connections = [...files, ...byInode];
  return connections.some((connection) => {
    const [near = '', far] = connection.split('->');
    return far && near.endsWith(`:${port}`) && !connections.includes(`${far}->${near}`);
  });
}
