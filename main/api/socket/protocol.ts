// What a command and the owner say to each other, as lines of JSON. One request takes one connection.
//   owner:   a greeting with its version
//   command: a request
//   owner:   an empty line each second while it works, then the response
import type { Socket } from 'node:net';
import { version } from '../../../package.json';
import type { Outcome } from '../../model/api';

export const GREETING = JSON.stringify({ panelight: version, api: 1 });
export const MAX_REQUEST_BYTES = 8 * 2 ** 20;
export const KEEP_ALIVE_MS = 1000;
/** A command gives up after this much silence. */
export const SILENCE_MS = 3500;

/** The variables that decide what a command sees, and on which desktop it opens a terminal. */
export const VARIABLES = {
  board: ['HOME', 'TMUX_TMPDIR', 'PANELIGHT_DISCOVER_UNDER'],
  desktop: ['DISPLAY', 'WAYLAND_DISPLAY', 'TERMINAL'],
  ssh: ['SSH_AUTH_SOCK'],
};

export interface Caller {
  /** Its `--host` flags. */
  hosts: string[];
  settingsFile: string;
  env: Record<string, string | undefined>;
}

export interface Request {
  name: string;
  payload?: unknown;
  caller: Caller;
}

/** `declined` means that nothing was done, and that the command must run it itself. */
export type Response = Outcome<unknown> | { declined: true };

/** Calls `onLine` for each line, or `onOverflow` once if a line is longer than `maxBytes`. */
export function readLines(
  socket: Socket,
  maxBytes: number,
  onLine: (line: string) => void,
  onOverflow: () => void,
): void {
  let pending = '';
  let bytes = 0;
  const onData = (text: string): void => {
    bytes += Buffer.byteLength(text);
    if (bytes > maxBytes) {
      socket.off('data', onData);
      return onOverflow();
    }
    const lines = text.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    if (lines.length > 0) bytes = pending.length;
    lines.forEach(onLine);
  };
  socket.setEncoding('utf8').on('data', onData);
}
