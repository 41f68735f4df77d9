import type { Watching } from '../../hosts/write-watcher';
import type { InPane } from '../state/agent-list';
import { PollScheduler, type PollDelegate } from './poll-scheduler';
import type { WatchedServer } from './watched-server';

/** One scheduler for each tmux server. */
export class ServerPollers {
  private readonly schedulers = new Map<WatchedServer, PollScheduler>();
  private isRunning = true;
  private terminals: string;

  constructor(
    private readonly platform: Watching,
    private readonly delegate: PollDelegate,
  ) {
    this.terminals = platform.openTerminals().join();
  }

  get isAtRest(): boolean {
    return [...this.schedulers].every(([{ isDead }, scheduler]) => isDead || scheduler.isAtRest);
  }

  /** Resolves after its first sweep. */
  async start(server: WatchedServer): Promise<void> {
    const scheduler =
      this.schedulers.get(server) ?? new PollScheduler(server, this.delegate, this.platform);
    this.schedulers.set(server, scheduler);
    if (this.isRunning) await scheduler.start();
  }

  async remove(server: WatchedServer): Promise<void> {
    const scheduler = this.schedulers.get(server);
    this.schedulers.delete(server);
    await scheduler?.stop();
  }

  async resume(servers: readonly WatchedServer[]): Promise<void> {
    this.isRunning = true;
    await Promise.all(servers.filter(({ isDead }) => !isDead).map((one) => this.start(one)));
  }

  async suspend(): Promise<void> {
    this.isRunning = false;
    await Promise.all([...this.schedulers.values()].map((scheduler) => scheduler.stop()));
  }

  /** Passes over a server that is known to fail, as the board already says so. */
  async sweepNow(where: 'here' | 'everywhere'): Promise<void> {
    const sweeps = [...this.schedulers].flatMap(([{ tmux, fault }, scheduler]) =>
      fault === null && (tmux.host.isLocal || where === 'everywhere') ? scheduler.sweepNow() : [],
    );
    await Promise.all(sweeps);
  }

  sweepSoon(): void {
    for (const scheduler of this.schedulers.values()) scheduler.sweepSoon();
  }

  readSoon(row: InPane): void {
    for (const [{ tmux }, scheduler] of this.schedulers) {
      if (tmux === row.agent.tmux) scheduler.sweepSoon(row);
    }
  }

  /** A pane that opens or closes, or an agent that ends, may write to no terminal that is watched. */
  checkForSilentChanges(): void {
    const before = this.terminals;
    this.terminals = this.platform.openTerminals().join();
    for (const [{ tmux }, scheduler] of this.schedulers) {
      if (!tmux.host.isLocal) continue;
      if (this.terminals === before) scheduler.checkProcesses();
      else scheduler.sweepSoon();
    }
  }
}
