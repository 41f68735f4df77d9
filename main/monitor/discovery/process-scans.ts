// Lets the search for headless agents use the scan that a sweep has just paid for.
import type { Host } from '../../hosts/host';
import type { ProcessSnapshot, ProcessTable } from '../../hosts/process-table';
import { ShellEnded, ShellTimeout } from '../../hosts/shell';
import { messageOf } from '../../model/wording';

export class ScanError extends Error {
  constructor(cause: unknown) {
    const why = cause instanceof ShellTimeout ? 'it takes too long' : messageOf(cause);
    super(`Processes cannot be listed (${why}). Check that \`ps -A\` works.`, { cause });
  }
}

/** Without /proc a scan takes two runs of `ps`. */
export function scanEveryMs(host: Host): number {
  return !host.isLocal ? 9500 : process.platform === 'linux' ? 2500 : 4500;
}

export class ProcessScans {
  private readonly last = new WeakMap<ProcessTable, { at: number; scan: ProcessSnapshot }>();

  async fresh(table: ProcessTable): Promise<ProcessSnapshot> {
    const at = performance.now();
    const scan = await Promise.resolve()
      .then(() => table.snapshot())
      .catch((error: unknown) => {
        throw error instanceof ShellEnded ? error : new ScanError(error);
      });
    this.last.set(table, { at, scan });
    return scan;
  }

  async recent(table: ProcessTable, maxAgeMs: number): Promise<ProcessSnapshot> {
    const last = this.last.get(table);
    return last && performance.now() - last.at < maxAgeMs ? last.scan : this.fresh(table);
  }
}
