// Lists WSL distributions, and reaches one as a host.
import type { Transport } from './remote';
import { runProgram } from './run-program';
import { ShellEnded } from './shell';

export const WSL_PREFIX = 'wsl:';
const LIST_MS = 10_000;
// Docker and Rancher Desktop run distributions of their own, which hold no agents.
const CONTAINER_DISTRIBUTIONS = /^(docker|rancher)-desktop/;

/** The running distributions, as host names. Asking starts none. */
export async function runningDistributions(env: NodeJS.ProcessEnv): Promise<string[]> {
  const argv = ['wsl.exe', '--list', '--quiet', '--running'];
  const { status, stdout } = await runProgram(
    argv,
    { ...env, WSL_UTF8: '1' },
    { timeoutMs: LIST_MS },
  );
  // An older wsl.exe ignores the variable, and writes UTF-16. The names are ASCII.
  const names = status === 0 ? (stdout.replaceAll('\0', '').match(/[\w.-]+/g) ?? []) : [];
  return names
    .filter((name) => !CONTAINER_DISTRIBUTIONS.test(name))
    .map((name) => WSL_PREFIX + name);
}

export function wslTransport(name: string, env: NodeJS.ProcessEnv): Transport {
  const distribution = name.slice(WSL_PREFIX.length);
  const wrap = (argv: string[]): string[] => ['wsl.exe', '-d', distribution, '--exec', ...argv];
  return {
    name,
    wrap,
    inTerminal: wrap,
    // Linux's pids mean nothing to Windows, which can only raise the terminal application.
    terminalsOf: (clients) =>
      Promise.resolve(clients.map(({ pid, tty }) => ({ pid, tty, ancestors: [] }))),
    // Any call into a stopped distribution would start it.
    async check() {
      if (!(await runningDistributions(env)).includes(name)) throw new ShellEnded('it is stopped');
    },
  };
}
