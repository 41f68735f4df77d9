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
  input?: string;
  timeoutMs: number;
}

/** The process on this machine whose terminal shows a tmux client. */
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
  /** On another host, only the few variables that say where things are. */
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
  /** Runs a program beside the shell, so it may take its time. One that is missing gives 127. */
  run(argv: string[], options: RunOptions): Promise<ShellResult>;
  /** The file that a program's name or path would run. */
  locate(program: string): Promise<string | null>;
  /** The command that runs `argv` there from a terminal on this machine. */
  inTerminal: (argv: string[]) => string[];
  /** For this machine, the clients themselves. For another, the person's logins to it. */
  terminalsOf: (clients: readonly { pid: number; tty: string }[]) => Promise<TerminalEnd[]>;
  /** A shell for one tmux server, so that a frozen one holds up no other where that can be had. */
  shellForServer(): Shell;
}

/** This machine. */
export interface LocalHost extends Host {
  platform: Platform;
}
