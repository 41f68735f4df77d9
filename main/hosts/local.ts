import { open, readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { findProgram } from './find-program';
import type { Files, Host } from './host';
import { ProcTable } from './proc-table';
import { PsTable } from './ps-table';
import { runProgram } from './run-program';
import { Shell } from './shell';

export const LOCAL = 'local';

const files: Files = {
  stat: (path) =>
    stat(path).then(
      (stats) => ({ size: stats.size, modifiedAt: stats.mtimeMs, isFolder: stats.isDirectory() }),
      () => null,
    ),
  async read(path, offset, length) {
    const file = await open(path).catch(() => null);
    try {
      const part = await file
        ?.read(Buffer.allocUnsafe(length), 0, length, offset)
        .catch(() => null);
      return part?.buffer.subarray(0, part.bytesRead) ?? null;
    } finally {
      await file?.close();
    }
  },
  list: (folder) => readdir(folder).catch(() => []),
};

export function localHost(parentEnv: NodeJS.ProcessEnv): Host {
  // With these, tmux would take each call as made from inside that pane.
  const env = { ...parentEnv, TMUX: undefined, TMUX_PANE: undefined };
  const newShell = (): Shell => new Shell(['/bin/sh'], env);
  const shell = newShell();
  const processes = process.platform === 'linux' ? new ProcTable() : new PsTable(shell);
  return {
    name: LOCAL,
    isLocal: true,
    env,
    home: parentEnv.HOME ?? homedir(),
    uid: process.getuid?.() ?? 0,
    shell,
    processes,
    files,
    run: ([program = '', ...args], options) =>
      runProgram([findProgram(program, env) ?? program, ...args], env, options),
    locate: (program) => Promise.resolve(findProgram(program, env)),
    inTerminal: (argv) => argv,
    async terminalsOf(clients) {
      const table = await processes.snapshot();
      return clients.map(({ pid, tty }) => ({ pid, tty, ancestors: table.ancestors(pid) }));
    },
    shellForServer: newShell,
  };
}
