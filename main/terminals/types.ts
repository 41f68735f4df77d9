import type { Finding } from '../model/doctor';

/** A tmux client. */
export interface TerminalClient {
  pid: number;
  tty: string;
  /** Pids, nearest first. */
  ancestors: number[];
  /** What its terminal last reported to tmux, if it is known to report. */
  hasFocus?: boolean | undefined;
}

export interface Presence {
  /** Since the last key or pointer movement; null where the system does not tell. */
  idleMs: number | null;
  locked: boolean;
}

/** Actions throw an Error worded for the person. Questions never throw. */
export interface Terminals {
  /** Its window and tab, or failing that its application. `pane` is the one selected, as `%3`. */
  raise(client: TerminalClient, pane?: string): Promise<void>;
  /** Runs `argv` in a new terminal window, which outlives this process. */
  open(argv: string[]): Promise<void>;
  /** The client in the focused window. `none` means that it is known to show none of them. */
  frontmost(clients: TerminalClient[]): Promise<TerminalClient | 'none' | 'unknown'>;
  /** A token for the focused window, which another process may pass to `raiseRemembered`. */
  rememberFront(): Promise<string | null>;
  raiseRemembered(token: string): Promise<void>;
  presence(): Promise<Presence>;
  /** Has the system ask now whether terminals may be controlled, where it would at the first jump. */
  askConsent?: () => Promise<void>;
  /** Whether terminals can be raised here, for `doctor`. */
  check(): Promise<Finding>;
}
