import type { Readable } from 'node:stream';
import type { Platform } from '../platform';
import type { ProcessInspector } from '../platform/process-inspector';
import type { ProcessTable } from '../platform/process-table';
import type { Shell, ShellResult } from './shell';

export interface FileStat {
  size: number;
  modifiedAt: number;
  isFolder: boolean;
}

/** A host's files. What does not exist gives null or an empty list. What hangs is an error. */
export interface Files {
  stat(path: string): Promise<FileStat | null>;
  /** Up to `length` bytes from `offset`. */
  read(path: string, offset: number, length: number): Promise<Buffer | null>;
  list(folder: string): Promise<string[]>;
}

export interface RunOptions {
  cwd?: string;
  input?: string | Readable;
  timeoutMs: number;
}

/** The local process whose terminal shows a tmux client: the client itself, or an `ssh`. */
export interface TerminalEnd {
  pid: number;
  tty: string;
  /** Nearest first. */
  ancestors: number[];
}

/** A place where commands run and files are read: this machine, an SSH host, a WSL distribution. */
export interface Host {
  name: string;
  isLocal: boolean;
  /** On a remote host, only a few variables, such as HOME and PATH. */
  env: NodeJS.ProcessEnv;
  home: string;
  uid: number;
  /** For quick calls only, since each waits for the one before. */
  shell: Shell;
  processes: ProcessTable;
  /** How often a scan of all processes is affordable. */
  processScanEveryMs: number;
  inspector: ProcessInspector;
  files: Files;
  /** Runs a program in its own process, so a slow one blocks nothing. A missing one gives 127. */
  run(argv: string[], options: RunOptions): Promise<ShellResult>;
  /** The file that a program's name or path would run. */
  locate(program: string): Promise<string | null>;
  /** The command that runs `argv` there from a terminal on this machine. */
  inTerminal: (argv: string[]) => string[];
  /** For this machine, the clients themselves. For another, the person's logins to it. */
  terminalsOf: (clients: readonly { pid: number; tty: string }[]) => Promise<TerminalEnd[]>;
  /** A shell for one tmux server. Locally each has its own, so a frozen server blocks no other. */
  shellForServer(): Shell;
}

/** This machine. */
export interface LocalHost extends Host {
  platform: Platform;
}
