// Panels such as i3bar and trayer offer only an XEmbed tray. The one sign of such a tray is that it
// owns an X selection, which no standard tool reports. So this speaks the X11 protocol itself.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { RunTool } from '../../terminals/run-tool';

const TIME_LIMIT_MS = 5000;
const AUTHORIZATION = 'MIT-MAGIC-COOKIE-1';
const PROTOCOL_VERSION = 11;
const INTERN_ATOM = 16;
const GET_SELECTION_OWNER = 23;
const SUCCESS = 1;

/** Sends the parts, each padded to four bytes, and reads a reply of that length. */
type Exchange = (parts: Buffer[], replyLength: number) => Promise<Buffer>;

/** Null if the display cannot be asked. */
export async function hasXEmbedTray(run: RunTool, display = ''): Promise<boolean | null> {
  const [, server, screen = '0'] = /^:(\d+)(?:\.(\d+))?$/.exec(display) ?? [];
  if (server === undefined) return null;
  const { stdout } = await run(['xauth', 'list', display]);
  const cookie = Buffer.from(/COOKIE-1 +([\da-f]+)/.exec(stdout)?.[1] ?? '', 'hex');
  const socket = connect(`/tmp/.X11-unix/X${server}`).on('error', () => undefined);
  const exchange = exchangeOver(socket);
  try {
    const method = Buffer.from(cookie.length > 0 ? AUTHORIZATION : '');
    // 'l' asks for little-endian numbers.
    const setup = uint16s('l'.charCodeAt(0), PROTOCOL_VERSION, 0, method.length, cookie.length, 0);
    const setupReply = await exchange([setup, method, cookie], 8);
    // The rest of the reply describes the screens, and is skipped.
    await exchange([], setupReply.readUInt16LE(6) * 4);

    const name = Buffer.from(`_NET_SYSTEM_TRAY_S${screen}`);
    const intern = uint16s(INTERN_ATOM, 2 + Math.ceil(name.length / 4), name.length, 0);
    const atom = (await exchange([intern, name], 32)).subarray(8, 12);
    const owner = await exchange([uint16s(GET_SELECTION_OWNER, 2), atom], 32);
    return owner.readUInt32LE(8) !== 0;
  } catch {
    return null;
  } finally {
    socket.destroy();
  }
}

function uint16s(...values: number[]): Buffer {
  return Buffer.from(values.flatMap((value) => [value & 0xff, value >> 8]));
}

function exchangeOver(socket: Socket): Exchange {
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  let unread = Buffer.alloc(0);
  socket.on('data', (bytes) => (unread = Buffer.concat([unread, bytes])));
  return async (parts, replyLength) => {
    socket.write(Buffer.concat(parts.flatMap((part) => [part, Buffer.alloc(-part.length & 3)])));
    while (unread.length < replyLength) await once(socket, 'data', { signal });
    const reply = unread.subarray(0, replyLength);
    unread = unread.subarray(replyLength);
    if (parts.length > 0 && reply[0] !== SUCCESS) throw new Error('The X server refused.');
    return reply;
  };
}
