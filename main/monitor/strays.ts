import type { Host } from '../hosts/host';
import type { Card } from '../model/facts';
import { HeadlessFinder, type Known, type Stray } from './headless';
import type { KindSet } from './kind-set';
import type { ProcessScans } from './process-scans';
import type { Track } from './track';

/** A running agent that has no pane. */
export interface StrayRow {
  stray: Stray;
  track: Track;
  card: Card;
}

interface Search {
  finder: HeadlessFinder;
  at: number;
  found: Stray[];
}

const SHARED_SCAN_MS = 1000;

/** Without /proc a scan takes two runs of `ps`. */
function searchEveryMs(host: Host): number {
  return !host.isLocal ? 9500 : process.platform === 'linux' ? 1500 : 4500;
}

/** Paces the search for headless agents on each host. */
export class Strays {
  private readonly searches = new WeakMap<Host, Search>();

  constructor(
    private readonly scans: ProcessScans,
    private readonly known: Known,
  ) {}

  async on(host: Host, kinds: KindSet, inPanes: () => Set<number>): Promise<Stray[]> {
    const last = this.searches.get(host);
    const current = last?.finder.kinds === kinds ? last : undefined;
    const at = performance.now();
    if (current && at - current.at < searchEveryMs(host)) return current.found;
    const finder = current?.finder ?? new HeadlessFinder(host, kinds, this.known);
    const scan = await this.scans.recent(host.processes, SHARED_SCAN_MS);
    const found = await finder.find(scan, inPanes());
    this.searches.set(host, { finder, at, found });
    return found;
  }
}
