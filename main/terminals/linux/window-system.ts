import type { Candidate } from '../tabs';
import type { TerminalClient, Terminals } from '../types';

/** X11 or a Wayland compositor. It sees windows, but not tabs. */
export interface WindowSystem extends Pick<
  Terminals,
  'rememberFront' | 'raiseRemembered' | 'check'
> {
  /** If the client's window cannot be told from the terminal's others, raises any one of them. */
  raise(client: TerminalClient): Promise<void>;
  inFront(clients: TerminalClient[]): Promise<Candidate[] | 'unknown'>;
}
