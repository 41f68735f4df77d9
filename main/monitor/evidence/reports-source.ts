import { isDeepStrictEqual } from 'node:util';
import { ownPidsOf } from '../../agents/process/own-processes';
import { WriteWatcher } from '../../hosts/write-watcher';
import type { Report } from '../../model/evidence';
import type { Reports } from '../../store/reports';
import type { FoundAgent } from '../discovery/found-agent';
import type { RecordsEvidence, SourceOptions } from './records-source';

const START_SLACK_MS = 1000;

/** Pushes what hooks and `panelight report` have written, whenever that changes. */
export class ReportsSource {
  private last: Report[] = [];
  private readonly watcher: WriteWatcher;

  constructor(
    private readonly store: Reports,
    private readonly options: SourceOptions,
    private readonly emit: (reports: Report[]) => void,
  ) {
    this.watcher = new WriteWatcher(options.platform, () => this.check());
  }

  /** Also called on a timer, as the folder cannot be watched everywhere, or before it exists. */
  check(): void {
    const reports = this.store.all();
    if (reports === this.last) return;
    const hasChanged = !isDeepStrictEqual(reports, this.last);
    this.last = reports;
    const isWatched = !this.options.isOneOff && reports.length > 0;
    this.watcher.watchOnly(new Set(isWatched ? [this.store.folder] : []));
    if (hasChanged) this.emit(reports);
  }

  stop(): void {
    this.watcher.watchOnly(new Set());
  }
}

/** The latest report about this agent. A report names it by id, by conversation or by process. */
export function reportAbout(
  { id, host, process }: FoundAgent,
  { native, startedAt }: RecordsEvidence,
  reports: Report[],
): Report | null {
  const isAboutIt = ({ agent, conversation, pid, at }: Report): boolean => {
    if (agent !== undefined) return agent === id;
    const isFromBefore = at < (startedAt ?? Infinity) - START_SLACK_MS;
    if (!host.isLocal || process === null || isFromBefore) return false;
    return native ? conversation === native.conversation : ownPidsOf(process).includes(pid ?? 0);
  };
  return reports.find(isAboutIt) ?? null;
}
