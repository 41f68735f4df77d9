// Asks the owner over its socket. `status` loads little else, so this file imports almost nothing.
import { lstatSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import type { Outcome } from '../../model/api';
import { homeOf } from '../../store/home';
import { GREETING, readLines, SILENCE_MS, VARIABLES } from './protocol';
import type { Caller, Request, Response } from './protocol';

export type Answer =
  | { status: 'answered'; outcome: Outcome<unknown> }
  /** No owner runs, or it has left the request to the caller. Nothing was done. */
  | { status: 'declined' }
  /** The owner's socket takes no connection, or says nothing. The request was not sent. */
  | { status: 'silent' }
  /** It was sent, but no valid response came. It may have been carried out. */
  | { status: 'lost' };

const GREETING_MS = 1000;
const MAX_RESPONSE_BYTES = 256 * 2 ** 20;

export function callerOf(env: NodeJS.ProcessEnv, hosts: string[] = []): Caller {
  const names = Object.values(VARIABLES).flat();
  return {
    hosts,
    settingsFile: homeOf(env).settings,
    env: Object.fromEntries(names.map((name) => [name, env[name]])),
  };
}

/** `ownerFile` names the socket. This never rejects. */
export function askOwner(
  ownerFile: string,
  request: Request,
  signal?: AbortSignal,
): Promise<Answer> {
  const path = socketIn(ownerFile);
  if (path === null) return Promise.resolve({ status: 'declined' });
  return new Promise((resolve) => {
    const socket = connect(path);
    let isSent = false;
    const end = (answer: Answer): void => {
      signal?.removeEventListener('abort', fail);
      socket.destroy();
      resolve(answer);
    };
    const fail = (): void => end({ status: isSent ? 'lost' : 'silent' });
    const onLine = (line: string): void => {
      if (isSent) return line === '' ? undefined : end(answerIn(line));
      if (line !== GREETING) return end({ status: 'declined' });
      isSent = true;
      socket.setTimeout(SILENCE_MS).write(`${JSON.stringify(request)}\n`);
    };
    signal?.addEventListener('abort', fail);
    readLines(socket, MAX_RESPONSE_BYTES, onLine, fail);
    socket.setTimeout(GREETING_MS).on('error', fail).on('close', fail).on('timeout', fail);
  });
}

/** Null unless it is in a folder that only this user can enter, as another could listen elsewhere. */
function socketIn(ownerFile: string): string | null {
  try {
    const { socket } = JSON.parse(readFileSync(ownerFile, 'utf8')) as { socket?: unknown };
    if (typeof socket !== 'string') return null;
    return socket.startsWith('\\\\.\\pipe\\') || isPrivateFolder(dirname(socket)) ? socket : null;
  } catch {
    return null;
  }
}

export function isPrivateFolder(path: string): boolean {
  const stats = lstatSync(path);
  return stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
}

function answerIn(line: string): Answer {
  try {
    const response = JSON.parse(line) as Response;
    if ('declined' in response) return { status: 'declined' };
    const isValid = response.ok === true || typeof response.message === 'string';
    return isValid ? { status: 'answered', outcome: response } : { status: 'lost' };
  } catch {
    return { status: 'lost' };
  }
}
