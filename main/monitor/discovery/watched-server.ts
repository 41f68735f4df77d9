import { ShellEnded } from '../../hosts/shell';
import type { Problem } from '../../model/board';
import { oneLine } from '../../model/text';
import { messageOf } from '../../model/wording';
import type { Listing } from '../../tmux/listing';
import { TmuxError, type TmuxServer } from '../../tmux/server';
import { ScanError } from './process-scans';
import type { PaneScanner } from './pane-scanner';

// Longer than one call to tmux may take.
const STALLED_MS = 8000;

/** One tmux server as the monitor knows it. */
export class WatchedServer {
  /** Why the last call failed. */
  fault: Problem | null = null;

  constructor(
    readonly tmux: TmuxServer,
    public scanner: PaneScanner,
  ) {}

  /** The last listing, unless tmux has failed since. */
  get listing(): Listing | null {
    return this.fault ? null : this.scanner.listing;
  }

  /** Nothing that tmux can talk to listens on its socket. */
  get isDead(): boolean {
    return this.fault?.code === 'tmux-no-server';
  }

  /** Runs a read of this server. If that fails or takes too long, `fault` says so. */
  async attempt(read: () => Promise<void>): Promise<void> {
    const { name, isLocal } = this.tmux.host;
    const watchdog = setTimeout(() => {
      this.fault ??= problemOf(new Error('it has stalled'), name, isLocal);
    }, STALLED_MS).unref();
    try {
      await read();
    } catch (error) {
      this.fault = problemOf(error, name, isLocal);
    } finally {
      clearTimeout(watchdog);
    }
  }
}

export function problemOf(error: unknown, host: string, isLocal: boolean): Problem {
  const where = isLocal ? '' : `${host}: `;
  if (error instanceof TmuxError) return { code: error.code, host, message: where + error.message };
  const cause = oneLine(messageOf(error));
  if (error instanceof ScanError) return { code: 'monitor-failed', host, message: where + cause };
  return error instanceof ShellEnded && !isLocal
    ? { code: 'host-down', host, message: `${host} cannot be reached: ${cause}` }
    : { code: 'monitor-failed', host, message: `${where}Reading tmux failed: ${cause}` };
}
