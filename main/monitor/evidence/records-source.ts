import { basename, dirname } from 'node:path';
import { recordsReaderOf } from '../../agents/records';
import { NOTHING_FOUND, type AgentSnapshot, type RecordsResult } from '../../agents/records/reader';
import { WriteWatcher, type Watching } from '../../hosts/write-watcher';
import type { Card } from '../../model/agent-card';
import type { StoredLaunch } from '../../model/relaunch';
import { messageOf } from '../../model/wording';
import { checkoutReader, type Checkout } from '../../repos/checkout';
import type { Reports } from '../../store/reports';
import type { FoundAgent } from '../discovery/found-agent';

/** What an agent's own records and its checkout say. */
export interface RecordsEvidence extends RecordsResult {
  /** False while the first read is still under way. */
  isRead: boolean;
  /** It works and its status file is being watched, so the end of that will be pushed. */
  isWatched: boolean;
  /** The variables that say where its files are. */
  env: Record<string, string>;
  launch: StoredLaunch | null;
  startedAt: number | null;
  /** Undefined until it has been read. */
  checkout: Checkout | null | undefined;
  /** It has opened an earlier conversation, and nothing has been said in that since it started. */
  isReopened?: boolean;
  /** Why the last read failed. */
  fault: string | null;
}

/** The agent as it was last found, with what matches it to a conversation. */
export interface AgentClues extends Pick<AgentSnapshot, 'title'> {
  agent: FoundAgent;
  hasTwin(): boolean;
}

export interface SourceOptions {
  platform: Watching;
  /** A command that reads once watches nothing, and stores nothing. */
  isOneOff: boolean;
  reports: Pick<Reports, 'requestsFolder'>;
}

const ACTIVE_AFTER_CHANGE_MS = 3000;
const READ_EVERY_MS = { inactive: 60_000, remote: 1500, withoutStatus: 900, pushed: 5000 };
const CHECKOUT_EVERY_MS = 2000;
const LAUNCH_ATTEMPTS = 3;
/** A read that takes this long is reported as having no status, so that the screen decides. */
const SLOW_READ_MS = { first: 300, later: 3000, oneOff: 4000 };

/** Reads one agent's records when its screen or its status file changes, and pushes the result. */
export class RecordsSource {
  isReading = false;
  private evidence: RecordsEvidence = {
    ...{ ...NOTHING_FOUND, isRead: false, isWatched: false },
    ...{ env: {}, launch: null, startedAt: null, checkout: undefined, fault: null },
  };
  private readRecords: ((clues: AgentSnapshot) => Promise<RecordsResult>) | null = null;
  private git: { root: string; read: () => Promise<Checkout | null>; at: number } | null = null;
  private statusFile: string | null = null;
  private launchAttempts = 0;
  private readAt = -Infinity;
  private changedAt = performance.now();
  private mustReadAgain = false;
  private readonly running = new AbortController();
  private readonly statusWatcher: WriteWatcher;

  constructor(
    private clues: AgentClues,
    /** Its card from an earlier run. */
    private readonly known: Card | undefined,
    private readonly options: SourceOptions,
    private readonly emit: (evidence: RecordsEvidence) => void,
  ) {
    this.statusWatcher = new WriteWatcher(options.platform, (_folder, name) => {
      if (name === null || name === basename(this.statusFile ?? '')) void this.read();
    });
    void this.read();
  }

  /** Takes the agent as it has just been found, and reads its records if they may have changed. */
  update(clues: AgentClues): void {
    const now = performance.now();
    const hasChanged = clues.agent.screen?.text !== this.clues.agent.screen?.text;
    if (hasChanged) this.changedAt = now;
    this.clues = clues;
    const isDue = now - this.readAt >= this.readEveryMs(now);
    if (isDue && (hasChanged || !this.isReading)) void this.read();
  }

  stop(): void {
    this.running.abort();
    this.statusWatcher.watchOnly(new Set());
  }

  private get isStopped(): boolean {
    return this.running.signal.aborted;
  }

  private readEveryMs(now: number): number {
    const { screen, host } = this.clues.agent;
    const { status } = this.evidence;
    const isAtRest = status === null || status.state === 'idle' || status.state === 'error';
    if (screen && isAtRest && now - this.changedAt >= ACTIVE_AFTER_CHANGE_MS) {
      return READ_EVERY_MS.inactive;
    }
    if (!screen && status?.isPushed) return READ_EVERY_MS.pushed;
    if (!host.isLocal) return READ_EVERY_MS.remote;
    return status?.sure ? 0 : READ_EVERY_MS.withoutStatus;
  }

  private async read(): Promise<void> {
    this.mustReadAgain = this.isReading;
    if (this.isReading || this.isStopped) return;
    this.isReading = true;
    this.readAt = performance.now();
    const slowMs =
      SLOW_READ_MS[this.options.isOneOff ? 'oneOff' : this.evidence.isRead ? 'later' : 'first'];
    const slow = setTimeout(() => this.push({ status: null, isWatched: false }), slowMs);
    const result = await this.readAll().catch((error: unknown) => ({
      ...NOTHING_FOUND,
      isReopened: false,
      fault: messageOf(error),
    }));
    clearTimeout(slow);
    this.isReading = false;
    if (this.isStopped) return;
    const isWatched = this.watchStatusFile(result) && result.status?.state === 'working';
    this.push({ hint: undefined, hasLeft: undefined, ...result, isRead: true, isWatched });
    if (this.mustReadAgain) void this.read();
  }

  private push(changes: Partial<RecordsEvidence>): void {
    this.evidence = { ...this.evidence, ...changes };
    if (!this.isStopped) this.emit(this.evidence);
  }

  private watchStatusFile({ status }: RecordsResult): boolean {
    const canWatch = !this.options.isOneOff && this.clues.agent.host.isLocal;
    // A file that is caught half written gives no status, and its next write must not be missed.
    if (canWatch && status?.file) this.statusFile = status.file;
    if (this.statusFile === null) return false;
    const folder = dirname(this.statusFile);
    const wasWatched = this.statusWatcher.watches(folder);
    this.statusWatcher.watchOnly(new Set([folder]));
    const isWatched = this.statusWatcher.watches(folder);
    // The file may have changed between the read and the start of the watch.
    this.mustReadAgain ||= isWatched && !wasWatched;
    return isWatched && status?.file === this.statusFile;
  }

  private async readAll(): Promise<RecordsResult & { isReopened: boolean; fault: null }> {
    await this.readCheckout();
    const finding = await this.readConversation();
    if (finding.native?.record) await this.readLaunch();
    return { ...finding, isReopened: this.isReopened(finding), fault: null };
  }

  /** Another host's clock may differ. */
  private isReopened({ native }: RecordsResult): boolean {
    const isOld = (native?.lastMessageAt ?? Infinity) < (this.evidence.startedAt ?? 0);
    return isOld && this.clues.agent.host.isLocal;
  }

  private async readCheckout(): Promise<void> {
    const { project: root, host } = this.clues.agent;
    if (root === null) return;
    if (this.git?.root !== root) {
      const read = checkoutReader(host.files, root, this.options.isOneOff);
      this.git = { root, read, at: -Infinity };
    }
    if (performance.now() - this.git.at < CHECKOUT_EVERY_MS) return;
    this.git.at = performance.now();
    const checkout = await this.git.read().catch(() => this.evidence.checkout);
    this.evidence = { ...this.evidence, checkout };
  }

  private async readConversation(): Promise<RecordsResult> {
    const { clues } = this;
    const { host, kind, process, cwd } = clues.agent;
    const reader = process === null ? null : await recordsReaderOf(kind.id);
    if (!process || !reader) return NOTHING_FOUND;
    if (this.readRecords === null) {
      const names = ['HOME', ...reader.variables];
      const { HOME = host.home, ...env } = await host.inspector.variables(process.pid, names);
      const startedAt = host.processes.startTime(process.started);
      this.evidence = { ...this.evidence, env, startedAt };
      const known = this.known?.conversation ?? null;
      const watcher = this.options.isOneOff
        ? undefined
        : { changed: () => void this.read(), signal: this.running.signal };
      const hookFolder = host.isLocal ? this.options.reports.requestsFolder : undefined;
      const start = { host, env: { HOME, ...env }, startedAt, known, watcher, hookFolder };
      this.readRecords = reader.trackAgent(start);
    }
    return this.readRecords({
      process,
      cwd,
      screen: clues.agent.screen?.text,
      title: clues.title,
      hasTwin: clues.hasTwin(),
    });
  }

  /** Read once, before its record shows on the board: from then on it can be resumed. */
  private async readLaunch(): Promise<void> {
    const { host, kind, process, place } = this.clues.agent;
    if (this.options.isOneOff || this.evidence.launch || this.known?.launch || process === null)
      return;
    if (this.launchAttempts++ >= LAUNCH_ATTEMPTS) return;
    const { storedLaunchOf } = await import('../../agents/launch/stored');
    const launch = await storedLaunchOf(host, kind.id, process, place === 'tmux').catch(() => null);
    this.evidence = { ...this.evidence, launch };
  }
}
