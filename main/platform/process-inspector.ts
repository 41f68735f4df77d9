/** The two ends of a TCP connection, each as `address:port`. */
export interface Connection {
  local: string;
  remote: string;
}

/** Details of one process that the process table lacks. A process that has ended has none. */
export interface ProcessInspector {
  /** It starts no program, so it may be asked often. */
  isCheap: boolean;
  /** The named variables that are set. No other variable is kept, or leaves its host. */
  variables(pid: number, names: string[]): Promise<Record<string, string>>;
  directory(pid: number): Promise<string | null>;
  /** Paths, and the system's own names for sockets and pipes. */
  openFiles(pid: number): Promise<string[]>;
  /** The ports on which it can be reached at 127.0.0.1. Asked only of this machine. */
  listeningPorts(pid: number): Promise<number[]>;
  /** The TCP connections among what `openFiles` gave. Asked only of this machine. */
  connectionsAmong(openFiles: string[]): Promise<Connection[]>;
}

/** Picks the named variables out of `NAME=value` entries. */
export function pickVariables(entries: string[], names: string[]): Record<string, string> {
  return Object.fromEntries(
    names.flatMap((name) => {
      const value = entries.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1);
      // Copied, because a slice of a string keeps the whole environment in memory.
      return value ? [[name, Buffer.from(value).toString()]] : [];
    }),
  );
}
