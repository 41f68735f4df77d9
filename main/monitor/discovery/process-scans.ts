// Lets the search for headless agents use the scan that a sweep has just paid for.
import type { ProcessSnapshot, ProcessTable } from '../../platform/process-table';
import { ShellEnded, ShellTimeout } from '../../hosts/shell';
import { messageOf } from '../../model/wording';

export class ScanError extends Error {
  constructor(cause: unknown) {
    const why = cause instanceof ShellTimeout ? 'it takes too long' : messageOf(cause);
    super(`Processes cannot be listed (${why}). Check that \`ps -A\` works.`, { cause });
  }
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
