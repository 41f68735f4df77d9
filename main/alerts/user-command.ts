import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { clip, oneLine } from '../model/text';
import { currentPlatform } from '../platform';
import { signalGroup } from '../platform/signal-group';
import type { Alert } from './compose';

const COMMAND_TIME_LIMIT_MS = 10_000;
const STDERR_WAIT_MS = 200;
const STDERR_LENGTH = 4096;

/**
 * The JSON that the user's alert command reads on stdin. Fields may be added, but never removed.
 */
function payloadOf({ type, title, body, silent, needs, usage }: Alert): object {
  const agents = needs.map(({ agent }) => {
    const { id, kind, state, since, name, host, project, resetsAt, tmux } = agent;
    return { id, kind, state, since, name, host, project, resetsAt, tmux };
  });
  return { version: 1, type, title, body, silent, agents, usage };
}

/** Runs the user's alert command. The alert goes to stdin, so screen text never reaches a shell. */
export async function runUserCommand(
  command: string,
  alert: Alert,
  env: NodeJS.ProcessEnv,
  timeLimitMs: number = COMMAND_TIME_LIMIT_MS,
): Promise<void> {
  // execa is not used here, because it waits until the shell's background jobs close stderr too.
  const child = spawn(command, {
    // /bin/sh, or cmd.exe on Windows.
    shell: true,
    windowsHide: true,
    env,
    stdio: ['pipe', 'ignore', 'pipe'],
    detached: currentPlatform.hasProcessGroups,
  });
  const closed = new Promise((resolve) => child.once('close', resolve));
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    if (stderr.length < STDERR_LENGTH) stderr += text;
  });
  // A background job must not keep this process alive.
  (child.stderr as Socket).unref();
  // A command need not read its input.
  child.stdin.on('error', () => undefined).end(`${JSON.stringify(payloadOf(alert))}\n`);
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    if (child.pid !== undefined) endWithDescendants(child.pid);
  }, timeLimitMs);
  await once(child, 'exit').finally(() => clearTimeout(timer));
  if (late) throw new Error(`it ran for more than ${timeLimitMs / 1000} s`);
  if (child.exitCode === 0) return;
  await Promise.race([closed, delay(STDERR_WAIT_MS)]);
  const ending = child.signalCode ?? `exit status ${child.exitCode}`;
  throw new Error(clip(oneLine(stderr), 200) || ending);
}

/** Leaves no part of a pipeline running. */
function endWithDescendants(pid: number): void {
  if (!currentPlatform.hasProcessGroups) {
    const options = { stdio: 'ignore', windowsHide: true } as const;
    spawn('taskkill', ['/pid', String(pid), '/t', '/f'], options).on('error', () => undefined);
    return;
  }
  signalGroup(pid, 'SIGKILL');
}
