import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../../model/wording';
import { isRunning } from '../../platform/is-running';
import { makePrivateFolder } from '../../store/atomic-write';
import { isPrivateFolder } from './client';
import { GREETING, KEEP_ALIVE_MS, MAX_REQUEST_BYTES, readLines, SILENCE_MS } from './protocol';
import type { Request, Response } from './protocol';

/** macOS allows 104 bytes, with the zero that ends the path. */
const MAX_PATH_BYTES = 103;
/** A little less than a command waits, so that nothing is begun just as it gives up. */
const GIVES_UP_MS = SILENCE_MS - 500;

const requestSchema = z.object({
  name: z.string(),
  payload: z.unknown().optional(),
  caller: z.object({
    hosts: z.array(z.string()),
    settingsFile: z.string(),
    env: z.record(z.string(), z.string()),
  }),
});

/** This copy's private socket. Each copy has its own, so none can remove another's. */
export class SocketServer {
  /** Null if it could listen nowhere. Commands then do their own work. */
  path: string | null = null;
  private server: Server | null = null;
  private readonly name = `panelight-${randomBytes(6).toString('hex')}`;

  constructor(
    private readonly folder: string,
    private readonly isNamedPipe: boolean,
    /** `isWanted` turns false once the command has ended or given up. */
    private readonly respond: (request: Request, isWanted: () => boolean) => Promise<Response>,
  ) {}

  async listen(): Promise<void> {
    this.close();
    if (this.isNamedPipe) return this.listenOn(`\\\\.\\pipe\\${this.name}`).catch(() => undefined);
    // The state folder's path may be too long, or on a file system that has no sockets.
    for (const folder of [this.folder, join(tmpdir(), this.name), join('/tmp', this.name)]) {
      if (this.path === null) await this.listenIn(folder).catch(() => undefined);
    }
  }

  /** A cleaner of temporary files may delete the socket of a program that runs for weeks. */
  async relistenIfDeleted(): Promise<void> {
    if (this.path !== null && !this.isNamedPipe && !fs.existsSync(this.path)) await this.listen();
  }

  close(): void {
    const folder = this.path === null || this.isNamedPipe ? null : dirname(this.path);
    this.server?.close();
    [this.server, this.path] = [null, null];
    if (folder?.endsWith(this.name)) fs.rmSync(folder, { recursive: true, force: true });
  }

  private async listenIn(folder: string): Promise<void> {
    const path = join(folder, `${process.pid}.sock`);
    if (Buffer.byteLength(path) > MAX_PATH_BYTES) return;
    makePrivateFolder(folder);
    if (!isPrivateFolder(folder)) return;
    for (const name of fs.readdirSync(folder)) {
      const pid = parseInt(name);
      if (pid === process.pid || !isRunning(pid)) fs.rmSync(join(folder, name), { force: true });
    }
    await this.listenOn(path);
    fs.chmodSync(path, 0o600);
  }

  private async listenOn(path: string): Promise<void> {
    const server = createServer((socket) => this.serve(socket)).unref();
    await once(server.listen(path), 'listening');
    // Such as too many open files. The command that met it does its own work.
    server.on('error', () => undefined);
    [this.server, this.path] = [server, path];
  }

  private serve(socket: Socket): void {
    const idle = setTimeout(() => socket.destroy(), SILENCE_MS).unref();
    let keepAlive: NodeJS.Timeout | undefined;
    let wroteAt = Date.now();
    // After a long silence, as when this process was suspended, the command has given up.
    const isWanted = (): boolean => socket.writable && Math.abs(Date.now() - wroteAt) < GIVES_UP_MS;
    const write = (text: string): void => {
      if (!isWanted()) return void socket.destroy();
      wroteAt = Date.now();
      socket.write(`${text}\n`);
    };
    const reply = (response: Response): void => {
      clearInterval(keepAlive);
      if (socket.writable) socket.end(`${JSON.stringify(response)}\n`);
    };
    const onLine = (line: string): void => {
      if (keepAlive !== undefined) return;
      clearTimeout(idle);
      keepAlive = setInterval(() => write(''), KEEP_ALIVE_MS).unref();
      const request = parse(line);
      if (request === null) return reply({ ok: false, message: 'The request is malformed.' });
      this.respond(request, isWanted).then(reply, (error) =>
        reply({ ok: false, message: messageOf(error) }),
      );
    };
    readLines(socket, MAX_REQUEST_BYTES, onLine, () =>
      reply({ ok: false, message: `The request is over ${MAX_REQUEST_BYTES / 2 ** 20} MB.` }),
    );
    socket.on('error', () => socket.destroy()).on('close', () => clearInterval(keepAlive));
    socket.unref();
    write(GREETING);
  }
}

function parse(line: string): Request | null {
  try {
    return requestSchema.parse(JSON.parse(line));
  } catch {
    return null;
  }
}
