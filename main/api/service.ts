import type { Sender } from '../alerts/banners';
import { ABSENCE_MS } from '../alerts/plan';
import type { Board, ProblemCode } from '../model/board';
import type { Edit } from '../model/edit';
import type { Settings } from '../model/settings';
import { messageOf } from '../model/wording';
import { CALM_SLOWDOWN } from '../monitor/discovery/sweep-interval';
import type { Role } from '../store/owner-lock';
import { AlertDispatcher } from './alert-dispatcher';
import { Intents } from './intents';
import { ownCommand } from './own-command';
import { Ownership, type Switches } from './ownership';
import { Recorder } from './recorder';
import { ServerWatches } from './server-watches';
import { Station, type StationOptions } from './station';

export interface ServiceOptions extends StationOptions {
  role: Role;
  /** Without it there are no alerts, and no episode is marked as told. */
  alerts?: { send: Sender; onClick(agentId: string): void } | undefined;
  /** Switches that are on whatever the settings say. */
  statusLine?: Switches;
  onBattery?(): boolean;
  isOnShow?(): boolean;
  onBoard(board: Board): void;
  onSettings?(): void;
}

const HOUSEKEEPING_MS = 1000;
// A little longer than the time between two sweeps of a calm server.
const CALM_MS = CALM_SLOWDOWN * 1000 + 200;
// A sleep can be called off, or end, without a word from the system.
const LONGEST_FALLING_ASLEEP_MS = 20_000;
// A longer gap between two ticks means that this process was stopped, or the machine slept.
const LONGEST_TICK_MS = 5000;

/** The running monitor of the app and of `watch`. As the owner it also alerts and writes. */
export class Service {
  readonly station: Station;
  readonly intents: Intents;
  private readonly ownership: Ownership;
  /** The fleet reads this list at each survey. */
  private readonly hosts: string[];
  private readonly watches: ServerWatches;
  private readonly recorder: Recorder;
  private readonly dispatcher: AlertDispatcher | undefined;
  private readonly problems = new Map<ProblemCode, string>();
  private announced: Board | null = null;
  private housekeeper: NodeJS.Timeout | undefined;
  private stopped = false;
  private isHousekeeping = false;
  private tickedAt = 0;
  private reactedAt = -Infinity;
  private reported = '';
  private suspendedAt: number | null = null;

  constructor(private readonly options: ServiceOptions) {
    const { alerts, statusLine, role, hosts = [] } = options;
    this.hosts = [...hosts];
    const station = (this.station = new Station({ ...options, hosts: this.hosts }));
    this.intents = new Intents(station, (edit) => this.edit(edit));
    this.recorder = new Recorder(station);
    const flags = { ...statusLine, hosts };
    this.ownership = new Ownership(station.home.lock, role, flags, station.local.processes);
    this.watches = new ServerWatches(station.monitor, ownCommand(options.env), {
      hosts: () => this.hosts,
      demand: () => ({
        pollIntervalMs: this.settings.pollIntervalMs,
        onBattery: options.onBattery?.() ?? false,
        isOnShow: options.isOnShow?.() ?? false,
      }),
      settings: () => ({
        ...this.settings,
        statusLine: { ...this.settings.statusLine, ...this.ownership.switches },
      }),
      react: () => this.react(),
      isOwner: () => this.isOwner,
      onFault: (error) => this.fail(error),
    });
    this.dispatcher =
      alerts &&
      new AlertDispatcher(station, options.env, {
        ...alerts,
        isOwner: () => this.isOwner && !this.stopped,
        onOutcome: (code, what, failure) => {
          this.note(code, what, failure);
          if (failure !== null && !this.stopped) this.react();
        },
      });
  }

  get settings(): Settings {
    return this.station.settingsFile.settings;
  }

  get board(): Board {
    return this.station.board([...this.problems].map(([code, message]) => ({ code, message })));
  }

  get isOwner(): boolean {
    return this.ownership.isOwner;
  }

  async start(): Promise<void> {
    await this.heartbeat();
    await this.ownership.claim();
    await this.station.catchUp();
    if (this.stopped) return this.ownership.release();
    // The owner before this one may have saved once more.
    this.reloadFacts();
    this.tickedAt = this.station.now();
    this.station.fleet.driver = this.watches;
    this.housekeeper = setInterval(() => {
      this.tick().catch((error: unknown) => this.fail(error));
    }, HOUSEKEEPING_MS);
    this.react();
    void this.watches.resume();
  }

  /** Ends all work, and takes back what was put in tmux and on the screen. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.housekeeper);
    try {
      this.dispatcher?.withdrawAll();
      await this.watches.stop();
      this.stopRecording();
      this.ownership.release();
    } finally {
      this.station.close();
    }
  }

  async suspend(): Promise<void> {
    this.suspendedAt = this.station.now();
    await this.watches.suspend();
    this.stopRecording();
  }

  async resume(): Promise<void> {
    const { station } = this;
    if (station.now() - (this.suspendedAt ?? Infinity) >= ABSENCE_MS) {
      station.ledger = { ...station.ledger, digestOwed: true };
    }
    this.suspendedAt = null;
    if (!this.stopped) await this.watches.resume();
  }

  /** Applies the settings file at once, if it has changed. */
  refreshSettings(): void {
    const wasPrivate = this.settings.privacy;
    if (!this.station.settingsFile.refresh()) return;
    if (this.settings.privacy && !wasPrivate) this.dispatcher?.withdrawAll();
    this.problems.delete('alert-command-failed');
    this.options.onSettings?.();
    this.watches.hurry();
  }

  refreshPanes(): void {
    this.watches.hurry();
  }

  /** Puts a problem on the board, or with no failure takes it off. */
  note(code: ProblemCode, what: string, failure: unknown): void {
    if (failure === null) this.problems.delete(code);
    else this.problems.set(code, `${what}: ${messageOf(failure)}`);
    if (this.announced !== null && !this.stopped) this.announce();
  }

  private fail(error: unknown): void {
    this.note('monitor-failed', 'Panelight met a fault of its own', error);
  }

  private edit(edit: Edit): void {
    if (!this.isOwner) this.station.inbox.post(edit);
    this.station.monitor.apply(edit);
    this.react();
    this.watches.hurry();
  }

  private stopRecording(): void {
    if (this.isOwner) this.recorder.stop();
    else this.recorder.handOver();
  }

  private async heartbeat(): Promise<void> {
    await this.ownership.heartbeat();
    this.hosts.splice(0, Infinity, ...this.ownership.hosts);
  }

  /** Takes in what the owner has saved. Returns whether there was anything new. */
  private reloadFacts(): boolean {
    const { station } = this;
    if (!station.factsFile.changed()) return false;
    station.loadFacts();
    station.inbox.rewind();
    return true;
  }

  private async tick(): Promise<void> {
    const switches = JSON.stringify(this.ownership.switches);
    await this.heartbeat();
    if (this.stopped) return this.ownership.release();
    if (JSON.stringify(this.ownership.switches) !== switches) this.watches.hurry();
    if (this.isHousekeeping) return;
    this.isHousekeeping = true;
    await this.housekeep().finally(() => (this.isHousekeeping = false));
  }

  private async housekeep(): Promise<void> {
    const { station } = this;
    if (this.suspendedAt !== null) {
      const isAwake = Math.abs(station.now() - this.suspendedAt) > LONGEST_FALLING_ASLEEP_MS;
      return isAwake ? this.resume() : undefined;
    }
    const wasOwner = this.isOwner;
    const wasStopped = Math.abs(station.now() - this.tickedAt) > LONGEST_TICK_MS;
    this.tickedAt = station.now();
    // The panes come before the facts, or an old reading would start a second episode for one need.
    if (!wasOwner && wasStopped) await this.watches.reread();
    await this.ownership.claim(async () => {
      await this.watches.reread();
      this.reloadFacts();
    });
    if (this.stopped) return this.ownership.release();
    const reload = !this.isOwner && this.reloadFacts();
    this.refreshSettings();
    station.survey();
    this.watches.checkTerminals();
    const edits = station.inbox.take();
    for (const edit of edits) station.monitor.apply(edit);
    const changed = reload || edits.length > 0 || (!wasOwner && this.isOwner);
    const reported = station.reports.news();
    if (changed || reported !== this.reported) this.watches.hurry();
    this.reported = reported;
    // Time alone ends a pause or a snooze, also when no server is being read.
    const { servers, roster } = station.monitor;
    const sweepsReact = servers.length > 0 && roster.headless.size === 0;
    const overdue =
      performance.now() - this.reactedAt > (sweepsReact ? CALM_MS : HOUSEKEEPING_MS / 2);
    if (changed || overdue || this.dispatcher?.hasRetryDue()) this.react();
    if (this.isOwner) this.recorder.tick();
  }

  /** Gives the board if this process is the owner. */
  private react(): Board | null {
    this.reactedAt = performance.now();
    const board = this.announce();
    if (!this.isOwner) {
      this.dispatcher?.withdrawAll();
      this.recorder.handOver();
      return null;
    }
    this.dispatcher?.dispatch(board);
    // A process can be stopped at any line, and another may be the owner when it goes on.
    if (!this.isOwner) return null;
    try {
      this.station.saveFacts();
      this.recorder.take(board);
      this.problems.delete('state-unsaved');
    } catch (error) {
      this.note('state-unsaved', 'What you have seen and muted cannot be saved', error);
    }
    this.problems.delete('monitor-failed');
    return board;
  }

  private announce(): Board {
    const { board } = this;
    if (board !== this.announced) {
      this.announced = board;
      this.options.onBoard(board);
    }
    return board;
  }
}
