import type { Candidate } from '../tabs';
import type { TerminalClient, Terminals } from '../types';

/** X11 or a Wayland compositor. It knows windows, and nothing of tabs. */
export interface WindowSystem extends Pick<
  Terminals,
  'rememberFront' | 'raiseRemembered' | 'check'
> {
  /** Where the terminal has several windows and names none, one of them. */
  raise(client: TerminalClient): Promise<void>;
  inFront(clients: TerminalClient[]): Promise<Candidate[] | 'unknown'>;
}
