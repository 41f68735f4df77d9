// A JSON-RPC connection to Codex's daemon: a WebSocket over its Unix socket.
// A request from the daemon gets no reply unless `respond` is called. Even an error would deny it.
import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { createConnection } from 'node:net';
import type { WebSocket } from 'ws';
import { fields, parse, text, type Fields } from '../../../records/json-fields';

const TIMEOUT_MS = 3000;

export interface DaemonMessage {
  /** Only a request has one. */
  id: unknown;
  method: string;
  params: Fields;
}

export interface ConnectionListener {
  message(message: DaemonMessage): void;
  closed(): void;
}

export class Connection {
  private readonly calls = new Map<unknown, (reply: Fields) => void>();
  private callCount = 0;

  private constructor(
    private readonly socket: WebSocket,
    listener: ConnectionListener,
  ) {
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      for (const end of this.calls.values()) end({ error: { message: 'it has hung up' } });
      listener.closed();
    });
    socket.on('message', (data: Buffer) => {
      const message = parse(data.toString());
      const method = text(message.method);
      if (method) listener.message({ id: message.id, method, params: fields(message.params) });
      else this.calls.get(message.id)?.(message);
    });
  }

  static async open(path: string, listener: ConnectionListener): Promise<Connection> {
    // The link can be too long for a socket's address. Its target never is.
    const target = await realpath(path);
    const { WebSocket } = await import('ws');
    const socket = new WebSocket('ws://localhost/', {
      // Only a call that awaits its reply keeps a command from exiting, by its timer.
      createConnection: () => createConnection(target).unref(),
      perMessageDeflate: false,
    });
    const connection = new Connection(socket, listener);
    const timer = setTimeout(() => connection.close(), TIMEOUT_MS);
    try {
      await once(socket, 'open');
      await connection.call('initialize', {
        clientInfo: { name: 'panelight', version: '1' },
        // Without it, a request leaves out the extra rights that a command asks for.
        capabilities: { experimentalApi: true },
      });
      connection.send({ method: 'initialized' });
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  call(method: string, params: Fields): Promise<Fields> {
    const id = `panelight-${this.callCount++}`;
    return new Promise((resolve, reject) => {
      const end = ({ result, error }: Fields): void => {
        clearTimeout(timer);
        this.calls.delete(id);
        if (!error) return resolve(fields(result));
        reject(new Error(`Codex's daemon failed at ${method}: ${text(fields(error).message)}`));
      };
      const timer = setTimeout(() => end({ error: { message: 'no reply' } }), TIMEOUT_MS);
      this.calls.set(id, end);
      this.send({ id, method, params });
    });
  }

  respond(id: unknown, result: Fields): void {
    this.send({ id, result });
  }

  close(): void {
    this.socket.terminate();
  }

  private send(message: Fields): void {
    this.socket.send(JSON.stringify(message));
  }
}
