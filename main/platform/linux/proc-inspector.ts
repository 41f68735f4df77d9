import { readdir, readFile, readlink } from 'node:fs/promises';
import { pickVariables, type Connection, type ProcessInspector } from '../process-inspector';
import { readProcFile } from './proc-files';

// Rows of /proc/net/tcp. Addresses and ports are hexadecimal, and the last group is the inode.
const LISTENING = /^ *\d+: (?:0100007F|0{8}):(\w{4}) \S+ 0A(?: +\S+){5} +(\d+)/gm;
const ESTABLISHED = /^ *\d+: (\w+):(\w{4}) (\w+):(\w{4}) 01(?: +\S+){5} +(\d+)/gm;

/** Inspects this machine's processes through /proc. */
export const procInspector: ProcessInspector = {
  isCheap: true,
  variables: (pid, names) =>
    new Promise((resolve) => {
      resolve(pickVariables(readProcFile(pid, 'environ')?.split('\0') ?? [], names));
    }),
  directory: (pid) => readlink(`/proc/${pid}/cwd`).catch(() => null),
  openFiles,
  async listeningPorts(pid) {
    const sockets = await tcpSockets(LISTENING, await openFiles(pid));
    return sockets.map(([, port = '']) => parseInt(port, 16));
  },
  async connectionsAmong(files): Promise<Connection[]> {
    const sockets = await tcpSockets(ESTABLISHED, files);
    return sockets.map(([, localAddress, localPort = '', remoteAddress, remotePort = '']) => ({
      local: `${localAddress}:${parseInt(localPort, 16)}`,
      remote: `${remoteAddress}:${parseInt(remotePort, 16)}`,
    }));
  },
};

async function openFiles(pid: number): Promise<string[]> {
  const folder = `/proc/${pid}/fd`;
  const names = await readdir(folder).catch(() => []);
  return Promise.all(names.map((name) => readlink(`${folder}/${name}`).catch(() => '')));
}

/** The rows that match a pattern and belong to one of these open files. */
async function tcpSockets(pattern: RegExp, files: string[]): Promise<RegExpMatchArray[]> {
  // Panelight's own network namespace, so a port inside a container is not taken for one here.
  const table = await readFile('/proc/net/tcp', 'utf8').catch(() => '');
  return [...table.matchAll(pattern)].filter((row) => files.includes(`socket:[${row.at(-1)}]`));
}
