import { execa } from 'execa';
import { clip, oneLine } from '../model/text';
import type { Alert } from './alert';

const COMMAND_TIME_LIMIT_MS = 10_000;

/** What the person's own command reads on stdin. Fields are only ever added. */
function payloadOf({ type, title, body, silent, needs }: Alert): object {
  const agents = needs.map(({ agent }) => {
    const { id, kind, state, since, name, host, project, resetsAt, tmux } = agent;
    return { id, kind, state, since, name, host, project, resetsAt, tmux };
  });
  return { version: 1, type, title, body, silent, agents };
}

/** The alert goes in as data only. Nothing from a screen is ever part of the command line. */
export async function runUserCommand(
  command: string,
  alert: Alert,
  env: NodeJS.ProcessEnv,
  timeLimitMs: number = COMMAND_TIME_LIMIT_MS,
): Promise<void> {
  const child = execa('/bin/sh', ['-c', command], {
    input: `${JSON.stringify(payloadOf(alert))}\n`,
    env,
    extendEnv: false,
    stdout: 'ignore',
    detached: true,
    reject: false,
  });
  let late = false;
  // execa's own limit would end the shell and leave the rest of a pipeline running.
  const timer = setTimeout(() => {
    late = true;
    try {
      if (child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It ended just in time.
    }
  }, timeLimitMs);
  const { exitCode, stderr } = await child;
  clearTimeout(timer);
  if (late) throw new Error(`it ran for more than ${timeLimitMs / 1000} s`);
  if (exitCode !== 0) throw new Error(clip(oneLine(stderr), 200) || `exit status ${exitCode}`);
}
