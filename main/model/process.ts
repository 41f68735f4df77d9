/** A process and its descendants, as a host reports them. */
export interface ProcessNode {
  pid: number;
  /** The kernel's name for it, which Linux cuts to 15 characters. */
  name: string;
  argv: string[];
  /** The path of the executable with links resolved. Null if the system does not tell. */
  executable: string | null;
  /** Opaque. Differs between two processes that had the same pid. */
  started: string;
  /** In the foreground process group of its terminal. */
  foreground: boolean;
  /** Suspended, as by Ctrl-Z. */
  stopped: boolean;
  children: ProcessNode[];
}
