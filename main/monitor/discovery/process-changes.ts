// Where a scan of the processes starts programs, tells without one whether it could find anything new.
import { statSync } from 'node:fs';
import type { Platform } from '../../platform';
import { hasEnded } from '../../platform/is-running';
import type { Running } from '../state/agent-list';
import { isAtWork } from '../state/track';

/** An agent that an editor or a script starts touches no terminal. */
const SCAN_ANYWAY_MS = 15_000;

export class ProcessChanges {
  private last = { stamp: '', at: -Infinity, hadOutput: false };

  constructor(private readonly platform: Pick<Platform, 'openTerminals'>) {}

  /** `rows` are the agents of this machine. `clients` are the terminals that show tmux. */
  isScanDue(rows: Running[], clients: string[]): boolean {
    // What these show is known already.
    const known = rows.map(({ agent }) => (agent.place === 'tmux' ? agent.pane.tty : agent.tty));
    const ignored = new Set([...known, ...clients]);
    const stamp = this.platform
      .openTerminals()
      .map((tty) => (ignored.has(tty) ? tty : `${tty} ${writtenAt(tty)}`))
      .join();
    const [at, hadOutput] = [performance.now(), stamp !== this.last.stamp];
    const isDue =
      hadOutput ||
      // Linux moves a terminal's time only once in 8 s, so more may have been written since.
      this.last.hadOutput ||
      at - this.last.at > SCAN_ANYWAY_MS ||
      rows.some(mayChangeProcesses);
    if (isDue) this.last = { stamp, at, hadOutput };
    return isDue;
  }
}

/** An agent at work may start another. */
function mayChangeProcesses({ agent, track }: Running): boolean {
  const pid = (agent.job ?? agent).process?.pid;
  return isAtWork(track) || (pid !== undefined && hasEnded(pid));
}

function writtenAt(tty: string): number {
  try {
    return statSync(tty).mtimeMs;
  } catch {
    return 0;
  }
}
