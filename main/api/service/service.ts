import { setTimeout as delay } from 'node:timers/promises';
import { ABSENCE_MS } from '../../alerts/plan';
import type { Call } from '../../model/api';
import type { Board, ProblemCode } from '../../model/board';
import type { Settings } from '../../model/settings';
import type { ServerPollers } from '../../monitor/discovery/server-pollers';
import { LONGEST_AT_REST_MS, QUIET_SLOWDOWN } from '../../monitor/discovery/sweep-interval';
import type { WatchedServer } from '../../monitor/discovery/watched-server';
import { Publishers } from '../../status-line/publishers';
import { OwnerLock, type Role } from '../../store/owner-lock';
import type { Core } from '../core';
import { localCall } from '../handlers';
import { callerOf } from '../socket/client';
import { SocketServer } from '../socket/server';
import { BoardUpdater, type UpdaterDelegate } from './board-updater';
import { serveCommand, type Owner } from './command-server';
import type { Copies } from './copies';
import { focusCommand } from './own-command';
import { Ownership } from './ownership';
import { TimelineRecorder } from './timeline-recorder';

export interface ServiceOptions extends Omit<UpdaterDelegate, 'isOwner'> {
  role: Role;
  /** The SSH hosts that it watches besides those in the settings. */
  extraHosts: () => string[];
  onBattery?(): boolean;
  isOnShow?(): boolean;
  onSettings?(): void;
}

const TICK_MS = 1000;
// A little longer than the time between two sweeps of a quiet server.
const QUIET_MS = QUIET_SLOWDOWN * 1000 + 200;
const AT_REST_MS = LONGEST_AT_REST_MS + 200;
// A sleep can be called off, or end, without a word from the system.
const LONGEST_FALLING_ASLEEP_MS = 20_000;
// A longer gap between two ticks means that this process was stopped, or the machine slept.
const LONGEST_TICK_MS = 5000;
/** How long a slow tmux server may hold up each of these. */
const WAIT_MS = { here: 1000, everywhere: 3000, takeOver: 2000, quit: 6000 };

/** Keeps the monitor of the app or of `watch` running, and takes the owner's duties when it may. */
export class Service {
  readonly call: Call;
  private readonly ownership: Ownership;
  private readonly socket: SocketServer;
  private readonly publishers: Publishers;
  private readonly recorder: TimelineRecorder;
  private readonly updater: BoardUpdater;
  private pollers: ServerPollers | null = null;
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;
  private isTicking = false;
  private tickedAt = 0;
  private switches = '';
  private suspendedAt: number | null = null;

  constructor(
    private readonly core: Core,
    private readonly copies: Copies,
    private readonly options: ServiceOptions,
  ) {
    const { home, local, history, settingsFile, reports, now } = core;
    const { env, role, extraHosts } = options;
    this.ownership = new Ownership(new OwnerLock(home.lock, role, local.processes));
    this.socket = new SocketServer(
      home.sockets,
      local.platform.socketsAreNamedPipes,
      (request, isWanted) => serveCommand(this.asOwner(), request, isWanted),
    );
    this.recorder = new TimelineRecorder({ history, reports, settingsFile, now });
    this.publishers = new Publishers(
      () => focusCommand(env, extraHosts()),
      () => this.isOwner,
    );
    this.call = localCall(core, {
      submit: (edit) => {
        this.updater.applyEdit(edit);
        this.refreshPanes();
      },
      refreshAll: async () => void (await this.refresh('everywhere')),
      afterAction: () => this.refreshPanes(),
      openPeriods: () => this.recorder.openPeriods(),
      keepsRunning: true,
      checkIn: (copy) => {
        copies.add(copy);
        return copies.all();
      },
    });
    this.updater = new BoardUpdater(core, this.recorder, {
      ...options,
      isOwner: () => this.isOwner,
    });
  }

  get settings(): Settings {
    return this.core.settingsFile.settings;
  }

  get board(): Board {
    return this.core.monitor.board;
  }

  get isOwner(): boolean {
    return this.ownership.isOwner;
  }

  /** Whether its flags take effect: it is the owner, or has told them to the owner. */
  get areFlagsHeard(): boolean {
    return this.isOwner || this.copies.isKnownToOwner;
  }

  async start(): Promise<void> {
    const { monitor, saved, now } = this.core;
    await Promise.all([this.socket.listen(), this.copies.checkIn()]);
    await this.ownership.claim(this.socket.path, false);
    await this.core.catchUp();
    if (this.isStopped) return this.releaseLockAndSocket();
    // The owner before this one may have saved once more.
    saved.reload();
    this.tickedAt = now();
    this.pollers = monitor.startPolling({
      demand: () => ({
        pollIntervalMs: this.settings.pollIntervalMs,
        onBattery: this.options.onBattery?.() ?? false,
        isOnShow: this.options.isOnShow?.() ?? false,
      }),
      afterPoll: (server, canWait) =>
        this.afterPoll(server, canWait).catch((error: unknown) => this.updater.reportFault(error)),
      onPush: (canWait) => {
        if (!canWait || !this.updater.putOff()) this.updater.updateSoon();
      },
      onServerRemoved: (server) => this.publishers.withdraw(server),
    });
    this.timer = setInterval(() => this.onTimer(), TICK_MS);
    this.updater.isActive = true;
    this.updater.update();
    void this.pollers.resume(monitor.discovery.servers);
  }

  /** Ends all work, and takes back what was put in tmux and on the screen. */
  async stop(): Promise<void> {
    const { monitor } = this.core;
    this.isStopped = true;
    this.updater.isActive = false;
    clearInterval(this.timer);
    try {
      this.updater.withdrawAlerts();
      const withdrawn = monitor.discovery.servers.map(async (server) => {
        await this.pollers?.remove(server);
        await this.publishers.withdraw(server);
      });
      void this.pollers?.suspend();
      // What is left on a server that does not answer is removed by the next run.
      await within(WAIT_MS.quit, Promise.all(withdrawn));
      this.stopRecording();
    } finally {
      this.releaseLockAndSocket();
      monitor.close();
    }
  }

  async suspend(): Promise<void> {
    this.suspendedAt = this.core.now();
    await this.pollers?.suspend();
    this.stopRecording();
  }

  async resume(): Promise<void> {
    const { saved, monitor, now } = this.core;
    if (now() - (this.suspendedAt ?? Infinity) >= ABSENCE_MS) {
      saved.ledger = { ...saved.ledger, digestOwed: true };
    }
    this.suspendedAt = null;
    if (!this.isStopped) await this.pollers?.resume(monitor.discovery.servers);
  }

  /** Applies the settings file at once, if it has changed. */
  refreshSettings(): void {
    const wasPrivate = this.settings.privacy;
    if (!this.core.settingsFile.refresh()) return;
    if (this.settings.privacy && !wasPrivate) this.updater.withdrawAlerts();
    this.updater.setProblem('alert-command-failed', '', null);
    this.updater.setProblem('phone-failed', '', null);
    this.options.onSettings?.();
    this.refreshPanes();
  }

  refreshPanes(): void {
    this.pollers?.sweepSoon();
  }

  /** Puts a problem on the board, or with no failure takes it off. */
  setProblem(code: ProblemCode, what: string, failure: unknown): void {
    this.updater.setProblem(code, what, failure);
  }

  private asOwner(): Owner {
    const { env, extraHosts } = this.options;
    return {
      call: this.call,
      canServe: () => this.updater.isActive && this.isOwner,
      readFiles: () => {
        this.refreshSettings();
        if (this.core.saved.applyInbox()) this.updater.update();
      },
      refresh: () => this.refresh('here'),
      view: () => ({
        own: callerOf(env, extraHosts()),
        hostsInSettings: this.settings.hosts,
        problems: this.board.problems,
      }),
      checkEditsAreKept: () => this.updater.checkEditIsKept(),
    };
  }

  /** Reads the agents now. Returns false if that took too long. */
  private async refresh(where: 'here' | 'everywhere'): Promise<boolean> {
    const { discovery } = this.core.monitor;
    const read = async (): Promise<void> => {
      await discovery.findServers().here;
      await Promise.all([this.pollers?.sweepNow(where), discovery.findHeadlessNow(where)]);
    };
    const isDone = await within(WAIT_MS[where], read());
    this.updater.update();
    return isDone;
  }

  private async afterPoll(server: WatchedServer, canWait: boolean): Promise<void> {
    if (this.suspendedAt !== null) return;
    const isOwner = canWait && this.updater.putOff() ? this.isOwner : this.updater.update();
    if (!isOwner) return;
    this.sendHeld();
    const wanted = { ...this.settings.statusLine, ...this.copies.switches };
    await this.publishers.publish(server, this.board, wanted);
  }

  private sendHeld(): void {
    if (!this.isOwner || this.core.held.all().length === 0) return;
    this.call('sendHeld', undefined).catch((error: unknown) => this.updater.reportFault(error));
  }

  private onTimer(): void {
    this.copies.dropEnded();
    if (this.isOwner) this.copies.resetSilence();
    else void this.copies.checkIn();
    if (this.isTicking) return;
    this.isTicking = true;
    this.tick()
      .catch((error: unknown) => this.updater.reportFault(error))
      .finally(() => (this.isTicking = false));
  }

  private async tick(): Promise<void> {
    const { saved, monitor, now } = this.core;
    if (this.suspendedAt !== null) {
      const isAwake = Math.abs(now() - this.suspendedAt) > LONGEST_FALLING_ASLEEP_MS;
      return isAwake ? this.resume() : undefined;
    }
    const wasOwner = this.isOwner;
    const wasStopped = Math.abs(now() - this.tickedAt) > LONGEST_TICK_MS;
    this.tickedAt = now();
    // The panes are read before the facts, or an old screen would start a second episode for one need.
    if (!wasOwner && wasStopped) await this.rereadPanes();
    await this.socket.relistenIfDeleted();
    await this.ownership.claim(this.socket.path, this.copies.isOwnerFrozen, async () => {
      await this.rereadPanes();
      saved.reload();
    });
    if (this.isStopped) return this.releaseLockAndSocket();
    const hasNewFacts = !this.isOwner && saved.reload();
    this.refreshSettings();
    saved.checkForDamage();
    monitor.tick();
    const hasChanged = saved.applyInbox() || hasNewFacts || (!wasOwner && this.isOwner);
    const switches = JSON.stringify(this.copies.switches);
    if (hasChanged || switches !== this.switches) this.refreshPanes();
    this.switches = switches;
    if (hasChanged || this.isBoardOld() || this.updater.hasRetryDue) this.updater.update();
    if (this.isOwner) this.recorder.tick();
    this.sendHeld();
  }

  /** A pause or a snooze ends with time alone, so the board is renewed even when no sweep does it. */
  private isBoardOld(): boolean {
    const { agents, discovery } = this.core.monitor;
    const isSwept =
      discovery.servers.some(({ listing }) => listing) &&
      agents.inPanes().length === agents.running.size;
    const isAtRest = this.pollers?.isAtRest && !this.board.pause && this.board.queue.length === 0;
    const maxAgeMs = !isSwept ? TICK_MS / 2 : isAtRest ? AT_REST_MS : QUIET_MS;
    return performance.now() - this.updater.updatedAt > maxAgeMs;
  }

  private async rereadPanes(): Promise<void> {
    await within(WAIT_MS.takeOver, this.pollers?.sweepNow('everywhere'));
    this.publishers.reset();
  }

  private stopRecording(): void {
    if (this.isOwner) this.recorder.stop();
    else this.recorder.handOver();
  }

  private releaseLockAndSocket(): void {
    this.ownership.release();
    this.socket.close();
  }
}

/** Returns whether the work ended in time. */
function within(ms: number, work: Promise<unknown> = Promise.resolve()): Promise<boolean> {
  return Promise.race([work.then(() => true), delay(ms, false, { ref: false })]);
}
