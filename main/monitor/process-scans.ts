// Lets the search for headless agents use the scan that a sweep has just paid for.
import type { ProcessSnapshot, ProcessTable } from '../hosts/process-table';

export class ProcessScans {
  private readonly last = new WeakMap<ProcessTable, { at: number; scan: ProcessSnapshot }>();

  async fresh(table: ProcessTable): Promise<ProcessSnapshot> {
    const at = performance.now();
    const scan = await table.snapshot();
    this.last.set(table, { at, scan });
    return scan;
  }

  async recent(table: ProcessTable, maxAgeMs: number): Promise<ProcessSnapshot> {
    const last = this.last.get(table);
    return last && performance.now() - last.at < maxAgeMs ? last.scan : this.fresh(table);
  }
}
