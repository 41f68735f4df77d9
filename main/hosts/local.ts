import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { findProgram } from './find-program';
import type { Host } from './host';
import { localFiles } from './local-files';
import { ProcTable } from './proc-table';
import { PsTable } from './ps-table';
import { runProgram } from './run-program';
import { Shell } from './shell';

export const LOCAL = 'local';

export function localHost(parentEnv: NodeJS.ProcessEnv): Host {
  // With these, tmux would take each call as made from inside that pane.
  const env = { ...parentEnv, TMUX: undefined, TMUX_PANE: undefined };
  const newShell = (): Shell => new Shell(['/bin/sh'], env);
  const shell = newShell();
  const home = parentEnv.HOME ?? homedir();
  const processes = process.platform === 'linux' ? new ProcTable() : new PsTable(shell);
  return {
    name: LOCAL,
    isLocal: true,
    env,
    home,
    uid: process.getuid?.() ?? 0,
    shell,
    processes,
    files: localFiles(home, newShell),
    run([program = '', ...args], options) {
      const argv = [findProgram(program, env) ?? program, ...args];
      const { cwd, ...rest } = options;
      if (cwd === undefined || process.platform === 'win32') return runProgram(argv, env, options);
      // Node stands still until its child has entered the folder, which may be on a hung mount.
      const enter = ['/bin/sh', '-c', 'cd -- "$1" && shift && exec "$@"', 'sh', resolve(cwd)];
      return runProgram([...enter, ...argv], env, rest);
    },
    locate: (program) => Promise.resolve(findProgram(program, env)),
    inTerminal: (argv) => argv,
    async terminalsOf(clients) {
      const table = await processes.snapshot();
      return clients.map(({ pid, tty }) => ({ pid, tty, ancestors: table.ancestors(pid) }));
    },
    shellForServer: newShell,
  };
}
