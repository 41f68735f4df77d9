import type { Host } from '../hosts/host';
import type { Card } from '../model/card';
import { failureIn } from '../sources';
import { crashed } from './closed';
import { HeadlessFinder, type Stray } from './headless';
import type { ProcessScans } from './process-scans';
import type { Tracker } from './tracker';

interface Search {
  finder: HeadlessFinder;
  at: number;
  found: Stray[];
}

const SHARED_SCAN_MS = 1000;

/** Without /proc a scan takes two runs of `ps`. */
function searchEveryMs(host: Host): number {
  return !host.isLocal ? 9500 : process.platform === 'linux' ? 2500 : 4500;
}

/** Sweeps each host for the agents that have no pane. */
export class Strays {
  /** By host: whether the last sweep succeeded. */
  readonly answered = new Map<string, boolean>();
  private readonly searches = new WeakMap<Host, Search>();
  private readonly sweeping = new Set<Host>();

  constructor(
    private readonly tracker: Tracker,
    private readonly scans: ProcessScans,
  ) {}

  async sweep(host: Host): Promise<void> {
    if (this.sweeping.has(host)) return;
    this.sweeping.add(host);
    const { tracker } = this;
    try {
      const found = await this.search(host);
      await tracker.takeHeadless(found.filter(({ id }) => !tracker.roster.inPanes.has(id)));
      for (const [id, { stray, card }] of tracker.roster.headless) {
        if (stray.host !== host || found.some((one) => one.id === id)) continue;
        tracker.close(id);
        void this.noteFailure(id, host, card);
      }
      this.answered.set(host.name, true);
    } catch {
      // What keeps a host from answering is reported by the sweeps of its servers.
      this.answered.set(host.name, false);
    } finally {
      this.sweeping.delete(host);
    }
  }

  private async search(host: Host): Promise<Stray[]> {
    const [kinds, { roster }] = [this.tracker.kinds(), this.tracker];
    const last = this.searches.get(host);
    const current = last?.finder.kinds === kinds ? last : undefined;
    const at = performance.now();
    if (current && at - current.at < searchEveryMs(host)) return current.found;
    const finder = current?.finder ?? new HeadlessFinder(host, kinds, roster);
    const scan = await this.scans.recent(host.processes, SHARED_SCAN_MS);
    const inPanes = [...roster.inPanes.values()].flatMap(({ sighting: { tmux, process } }) =>
      tmux.host === host && process ? process : [],
    );
    const found = await finder.find(scan, inPanes);
    this.searches.set(host, { finder, at, found });
    return found;
  }

  /** A run that ends on a failed request has failed. A child's failure is its parent's to tell. */
  private async noteFailure(id: string, host: Host, card: Card): Promise<void> {
    const { roster } = this.tracker;
    const failure = card.child ? null : await failureIn(host, card);
    const closed = roster.closed.get(id);
    if (failure && closed) roster.closed.set(id, crashed(id, closed, failure));
  }
}
