import { homedir } from 'node:os';
import { ProcTable } from './proc-table';
import type { ProcessTable } from './process-table';
import { PsTable } from './ps-table';
import { Shell } from './shell';

/** A place where commands run and files are read. */
export interface Host {
  name: string;
  env: NodeJS.ProcessEnv;
  home: string;
  shell: Shell;
  processes: ProcessTable;
}

export function localHost(parentEnv: NodeJS.ProcessEnv): Host {
  // With these, tmux would take each call as made from inside that pane.
  const env = { ...parentEnv, TMUX: undefined, TMUX_PANE: undefined };
  const shell = new Shell(env);
  const processes = process.platform === 'linux' ? new ProcTable() : new PsTable(shell);
  return { name: 'local', env, home: parentEnv.HOME ?? homedir(), shell, processes };
}
