import { finding } from '../model/doctor';
import type { TerminalClient, Terminals } from './types';

const TIME_LIMIT_MS = 10_000;

/** Raises with the person's own command whenever one is set. */
export function withOwnCommand(
  terminals: Terminals,
  setting: () => string,
  env: NodeJS.ProcessEnv,
): Terminals {
  return {
    ...terminals,
    raise(client, pane) {
      const command = setting();
      return command ? runCommand(command, env, client, pane) : terminals.raise(client, pane);
    },
    check: async () =>
      setting() ? finding.ok('Terminals are raised by your own command.') : terminals.check(),
  };
}

/** Values are passed as environment variables, so that the shell never reads one as code. */
async function runCommand(
  command: string,
  env: NodeJS.ProcessEnv,
  { pid, tty, ancestors }: TerminalClient,
  pane = '',
): Promise<void> {
  const { execa } = await import('execa');
  const { failed, timedOut, exitCode, signal } = await execa(command, {
    shell: true,
    env: {
      ...env,
      PANELIGHT_CLIENT_PID: String(pid),
      PANELIGHT_CLIENT_TTY: tty,
      PANELIGHT_CLIENT_ANCESTORS: ancestors.join(' '),
      PANELIGHT_PANE: pane,
    },
    extendEnv: false,
    // A program that it leaves running would hold a pipe open.
    stdio: 'ignore',
    timeout: TIME_LIMIT_MS,
    reject: false,
  });
  if (!failed) return;
  const how = timedOut
    ? `ran for more than ${TIME_LIMIT_MS / 1000} s`
    : `ended with ${signal ?? `status ${exitCode}`}`;
  throw new Error(`Your command to raise the terminal ${how}. The pane is selected.`);
}
