// Reads the screen of an agent with no pane from the program that shows it, when that has changed.
import { conversationEnd, dependsOnTime, progressOf, type Context } from '../../agents';
import type { KindSet } from '../../agents/kind-set';
import type { OuterProgram } from '../../agents/process/outer-program';
import { TerminalWatcher } from '../../hosts/terminal-watcher';
import type { Watching } from '../../hosts/write-watcher';
import type { View } from '../../terminals/views/view';
import type { HeadlessAgent } from '../discovery/found-agent';
import { rowsThatMatter } from '../discovery/pane-limits';
import { shortHash } from '../short-hash';
import { resetTime } from './reset-time';

export interface DumpDelegate {
  platform: Watching;
  isOneOff: boolean;
  kinds(): KindSet;
  lastKnown(agent: string): Context['previous'];
  /** Its records will push the end of its work, so its screen need not be followed closely. */
  isCovered(agent: string): boolean;
  onScreen(agent: HeadlessAgent): void;
}

type Dumped = Pick<HeadlessAgent, 'screen' | 'reading' | 'context'>;

/** Each dump starts a process, so an agent that writes all the time is read only this often. */
const GAP_MS = { usual: 400, working: 1000, covered: 5000, failed: 3000 };
// The program that shows the output needs a moment to draw it.
const DRAW_MS = 100;
// A dump can fail on a busy machine, and an agent that waits writes nothing more.
const RETRIES = 3;
const SIZE_TIMEOUT_MS = 2000;
const SHOWS_CONVERSATION = ['idle', 'error', 'retrying'];

export class DumpSource {
  private target: { view: View; tty: string } | null = null;
  private dumped: Dumped | null = null;
  private readonly watcher: TerminalWatcher;
  private timer: NodeJS.Timeout | null = null;
  private isWritten = false;
  private failures = 0;
  private isReading = false;
  private readAt = -Infinity;
  private changedAt = 0;
  private modifiedAt: number | undefined;

  constructor(
    private agent: HeadlessAgent,
    private readonly delegate: DumpDelegate,
  ) {
    this.watcher = new TerminalWatcher(delegate.platform, () => this.noteWrite());
  }

  /** Resolves after the first dump. */
  async start(outer: OuterProgram): Promise<void> {
    const { host, process, tty } = this.agent;
    const { viewContextOf, viewOf } = await import('../../terminals/views');
    const ancestors = (await host.processes.snapshot()).ancestors(process.pid);
    const view = viewOf(outer, await viewContextOf(host, outer, [process.pid, ...ancestors]));
    if (!view || !tty) return;
    this.target = { view, tty };
    this.changedAt = (await host.files.stat(tty))?.modifiedAt ?? Date.now();
    if (!this.delegate.isOneOff) this.watcher.watchOnly(new Set([tty]));
    await this.read();
  }

  /** Gives the agent, as it has just been found, its latest screen. It starts no process. */
  async update(agent: HeadlessAgent): Promise<HeadlessAgent> {
    const hasNewRules = agent.kind !== this.agent.kind;
    this.agent = agent;
    const tty = this.target?.tty;
    if (tty && !this.watcher.watches(tty) && !this.delegate.isOneOff) {
      const modifiedAt = (await agent.host.files.stat(tty))?.modifiedAt;
      if (modifiedAt !== this.modifiedAt) this.noteWrite();
      this.modifiedAt = modifiedAt;
    }
    const screen = this.dumped?.screen;
    if (screen && (hasNewRules || dependsOnTime(agent.kind))) await this.classify(screen);
    return { ...agent, ...this.dumped };
  }

  stop(): void {
    this.target = null;
    this.watcher.watchOnly(new Set());
    if (this.timer) clearTimeout(this.timer);
  }

  private get gapMs(): number {
    if (this.dumped === null) return GAP_MS.failed;
    if (this.dumped.reading.verdict.state !== 'working') return GAP_MS.usual;
    return this.delegate.isCovered(this.agent.id) ? GAP_MS.covered : GAP_MS.working;
  }

  private noteWrite(): void {
    this.isWritten = true;
    if (this.timer || this.isReading || !this.target) return;
    const waitMs = this.readAt + this.gapMs - performance.now();
    // It looks again before a long gap is over, since the work may have ended.
    const delayMs = Math.max(DRAW_MS, Math.min(waitMs, GAP_MS.usual));
    this.timer = setTimeout(() => void this.readIfDue(), delayMs).unref();
  }

  private async readIfDue(): Promise<void> {
    this.timer = null;
    if (performance.now() < this.readAt + this.gapMs) return this.noteWrite();
    const before = this.dumped;
    await this.read();
    if (this.target && this.dumped !== before) {
      this.delegate.onScreen({ ...this.agent, ...this.dumped });
    }
  }

  private async read(): Promise<void> {
    [this.isReading, this.isWritten] = [true, false];
    this.watcher.rearm();
    const screen = await this.dump().catch(() => null);
    const before = this.dumped?.screen;
    // An old screen is worse than none, since it may show a dialog that has been answered.
    if (screen === null) this.dumped = null;
    else if (JSON.stringify(screen) !== JSON.stringify(before)) {
      if (this.readAt !== -Infinity) this.changedAt = Date.now();
      await this.classify(screen);
    }
    [this.isReading, this.readAt] = [false, performance.now()];
    this.failures = screen === null && !this.isWritten ? this.failures + 1 : 0;
    const mustRetry = this.failures > 0 && this.failures <= RETRIES && !this.delegate.isOneOff;
    if (this.isWritten || mustRetry) this.noteWrite();
  }

  private async dump(): Promise<HeadlessAgent['screen']> {
    if (this.target === null) return null;
    const { view, tty } = this.target;
    const argv = ['sh', '-c', 'stty size < "$1"', 'sh', tty];
    const { stdout } = await this.agent.host.shell.run(argv, '', SIZE_TIMEOUT_MS);
    const [rows, columns] = stdout.split(' ').map(Number);
    const screen = rows && columns ? await view.dump(rows) : null;
    if (screen === null) return null;
    const lines = screen.text.split('\n').map((line) => line.trimEnd());
    return { title: screen.title, text: lines.join('\n'), size: `${columns}x${rows}` };
  }

  private async classify(screen: NonNullable<HeadlessAgent['screen']>): Promise<void> {
    const { id, kind, process } = this.agent;
    const previous = this.delegate.lastKnown(id);
    const context = { previous, process, changedAgoMs: Date.now() - this.changedAt };
    const shown = { ...screen, text: rowsThatMatter(screen.text) };
    const verdict = this.delegate.kinds().classify(kind, shown, context);
    const resets = verdict.limit?.resets;
    const reading = {
      verdict,
      size: screen.size,
      progress: verdict.state === 'working' ? shortHash(progressOf(kind, shown)) : null,
      resetsAt: resets ? await resetTime(resets, this.changedAt) : null,
      lastOutputAt: this.changedAt,
      conversation: SHOWS_CONVERSATION.includes(verdict.state)
        ? conversationEnd(kind, shown)
        : undefined,
    };
    this.dumped = { screen, context, reading };
  }
}

const HAS_DUMP = ['zellij', 'neovim', 'kitty', 'wezterm'];

/** One source for each agent on this machine whose place can dump its screen. */
export class DumpSources {
  private readonly sources = new Map<string, DumpSource>();

  constructor(private readonly delegate: DumpDelegate) {}

  /** `found` are all the agents of this machine that have no pane. */
  withScreens(found: HeadlessAgent[]): Promise<HeadlessAgent[]> {
    this.keepOnly(found);
    return Promise.all(found.map((agent) => this.withScreen(agent)));
  }

  keepOnly(found: HeadlessAgent[]): void {
    for (const [id, source] of this.sources) {
      if (found.some((agent) => agent.id === id && agent.place !== 'none')) continue;
      source.stop();
      this.sources.delete(id);
    }
  }

  private async withScreen(agent: HeadlessAgent): Promise<HeadlessAgent> {
    const { id, outer, tty } = agent;
    if (!outer || !HAS_DUMP.includes(outer.type) || tty === null) return agent;
    const known = this.sources.get(id);
    const source = known ?? new DumpSource(agent, this.delegate);
    this.sources.set(id, source);
    // Without a dump, its records still tell its state.
    if (!known) await source.start(outer).catch(() => source.stop());
    return source.update(agent);
  }
}
