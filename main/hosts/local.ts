// This machine as a host.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { currentPlatform, type Platform } from '../platform';
import { findProgram } from './find-program';
import type { Host, LocalHost, TerminalEnd } from './host';
import { localFiles } from './local-files';
import { runProgram } from './run-program';
import { commandRunner, Shell } from './shell';

export const LOCAL = 'local';

export function localHost(
  parentEnv: NodeJS.ProcessEnv,
  platform: Platform = currentPlatform,
): LocalHost {
  // With these set, tmux would treat each command as run from inside that pane.
  const env = { ...parentEnv, TMUX: undefined, TMUX_PANE: undefined };
  const newShell = (): Shell => new Shell(['/bin/sh'], env);
  // `ps` must be found whatever PATH Panelight was started with.
  const PATH = [parentEnv.PATH, '/usr/bin:/bin'].filter(Boolean).join(':');
  const shell = new Shell(['/bin/sh'], { ...env, PATH });
  const home = parentEnv.HOME ?? homedir();
  const processes = platform.processTable(commandRunner(shell));
  let terminals: TerminalEnd[] = [];

  const run: Host['run'] = ([program = '', ...args], options) => {
    const argv = [findProgram(program, env) ?? program, ...args];
    const { cwd, ...rest } = options;
    if (cwd === undefined || !platform.hasPosixShell) return runProgram(argv, env, options);
    // Node blocks until its child has entered the folder, which may be on a hung mount.
    const enter = ['/bin/sh', '-c', 'cd -- "$1" && shift && exec "$@"', 'sh', resolve(cwd)];
    return runProgram([...enter, ...argv], env, rest);
  };

  return {
    name: LOCAL,
    isLocal: true,
    platform,
    env,
    home,
    uid: process.getuid?.() ?? 0,
    shell,
    processes,
    processScanEveryMs: platform.processScanEveryMs,
    // `lsof` can be slow, so it must not hold up the shared shell.
    inspector: platform.processInspector((argv, timeoutMs) => run(argv, { timeoutMs })),
    files: localFiles(platform, home, newShell),
    run,
    locate: (program) => Promise.resolve(findProgram(program, env)),
    inTerminal: (argv) => argv,
    async terminalsOf(clients) {
      // A client stays in the terminal where it began, so only a new one needs a scan.
      const known = clients.flatMap(
        ({ pid, tty }) => terminals.find((end) => end.pid === pid && end.tty === tty) ?? [],
      );
      if (known.length === clients.length) return known;
      const table = await processes.snapshot();
      const found = clients.map(({ pid, tty }) => ({ pid, tty, ancestors: table.ancestors(pid) }));
      terminals = [
        ...found,
        ...terminals.filter(
          ({ pid }) => table.details(pid) && !found.some((end) => end.pid === pid),
        ),
      ];
      return found;
    },
    shellForServer: newShell,
  };
}
