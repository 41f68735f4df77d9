import { Banners, type Sender } from '../alerts/banners';
import { ABSENCE_MS, planAlerts } from '../alerts/plan';
import { runUserCommand } from '../alerts/user-command';
import type { Board, ProblemCode } from '../model/board';
import type { Edit } from '../model/edit';
import type { Settings } from '../model/settings';
import { messageOf } from '../model/wording';
import { CALM_SLOWDOWN } from '../monitor/slow-beat';
import { OwnerLock, type Role } from '../store/owner-lock';
import { Intents } from './intents';
import { ownCommand } from './own-command';
import { Recorder } from './recorder';
import { ServerWatches } from './server-watches';
import { Station, type StationOptions } from './station';

export interface ServiceOptions extends StationOptions {
  role: Role;
  /** Without it there are no alerts, and no episode is marked as told. */
  alerts?: { send: Sender; onClick(agentId: string): void } | undefined;
  /** Switches that are on whatever the settings say. */
  statusLine?: Partial<Settings['statusLine']>;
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

/** The running monitor of the app and of `watch`. As the owner it also alerts and writes. */
export class Service {
  readonly station: Station;
  readonly intents: Intents;
  private readonly lock: OwnerLock;
  private readonly watches: ServerWatches;
  private readonly recorder: Recorder;
  private readonly banners: Banners | undefined;
  private readonly problems = new Map<ProblemCode, string>();
  private ownership: 'none' | 'locked' | 'unlockable' = 'none';
  private announced: Board | null = null;
  private housekeeper: NodeJS.Timeout | undefined;
  private stopped = false;
  private reactedAt = -Infinity;
  private reported = '';
  private suspendedAt: number | null = null;

  constructor(private readonly options: ServiceOptions) {
    const station = (this.station = new Station(options));
    const { alerts, statusLine } = options;
    this.intents = new Intents(station, (edit) => this.edit(edit));
    this.recorder = new Recorder(station);
    this.lock = new OwnerLock(station.home.lock, options.role, station.local.processes);
    this.watches = new ServerWatches(station.monitor, ownCommand(options.env), {
      hosts: options.hosts ?? [],
      demand: () => ({
        pollIntervalMs: this.settings.pollIntervalMs,
        onBattery: options.onBattery?.() ?? false,
        isOnShow: options.isOnShow?.() ?? false,
      }),
      settings: () => ({
        ...this.settings,
        statusLine: { ...this.settings.statusLine, ...statusLine },
      }),
      react: () => this.react(),
      isOwner: () => this.isOwner,
      onFault: (error) => this.fail(error),
    });
    this.banners =
      alerts &&
      new Banners(
        alerts.send,
        (id) => alerts.onClick(id),
        (failure) => this.note('notifications-failed', 'A notification failed', failure),
      );
  }

  get settings(): Settings {
    return this.station.settingsFile.settings;
  }

  get board(): Board {
    return this.station.board([...this.problems].map(([code, message]) => ({ code, message })));
  }

  /** Checks the lock itself, since the app can take it at any moment. */
  get isOwner(): boolean {
    return this.ownership === 'unlockable' || (this.ownership === 'locked' && this.lock.isHeld());
  }

  async start(): Promise<void> {
    await this.claim();
    await this.station.catchUp();
    if (this.stopped) return;
    this.station.fleet.driver = this.watches;
    this.housekeeper = setInterval(() => {
      this.housekeep().catch((error: unknown) => this.fail(error));
    }, HOUSEKEEPING_MS);
    this.react();
    void this.watches.resume();
  }

  /** Ends all work, and takes back what was put in tmux and on the screen. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.housekeeper);
    try {
      this.banners?.withdrawAll();
      await this.watches.stop();
      this.recorder.stop();
      this.lock.release();
    } finally {
      this.station.close();
    }
  }

  async suspend(): Promise<void> {
    this.suspendedAt = this.station.now();
    await this.watches.suspend();
    this.recorder.stop();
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
    if (this.settings.privacy && !wasPrivate) this.banners?.withdrawAll();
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
    this.station.monitor.apply(edit);
    this.react();
    this.watches.hurry();
  }

  private async claim(): Promise<void> {
    try {
      this.ownership = (await this.lock.claim()) ? 'locked' : 'none';
    } catch {
      // On a full or read-only disk the person still needs alerts. Saving reports the fault.
      this.ownership = 'unlockable';
    }
  }

  private async housekeep(): Promise<void> {
    const { station } = this;
    if (this.suspendedAt !== null) {
      const isAwake = Math.abs(station.now() - this.suspendedAt) > LONGEST_FALLING_ASLEEP_MS;
      return isAwake ? this.resume() : undefined;
    }
    const wasOwner = this.isOwner;
    if (!wasOwner || this.ownership === 'unlockable') await this.claim();
    if (this.stopped) return this.lock.release();
    this.refreshSettings();
    station.survey();
    this.watches.checkTerminals();
    const reload = !wasOwner && station.factsFile.changed();
    if (reload) {
      station.loadFacts();
      station.inbox.rewind();
    }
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
    if (changed || overdue) this.react();
  }

  /** Gives the board if this process is the owner. */
  private react(): Board | null {
    this.reactedAt = performance.now();
    const board = this.announce();
    if (!this.isOwner) {
      this.banners?.withdrawAll();
      this.recorder.stop();
      return null;
    }
    this.alert(board);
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

  private alert(board: Board): void {
    if (this.banners === undefined) return;
    const { station, settings } = this;
    const { monitor, ledger } = station;
    const [needs, now] = [monitor.needs(board), station.now()];
    const plan = planAlerts({
      ...{ board, needs, ledger, settings, now },
      presence: monitor.presence,
      unheardOf: monitor.unheardEpisodes(),
    });
    station.ledger = plan.ledger;
    this.banners.update(needs, plan.alerts, now);
    const { command } = settings.alerts;
    if (command.trim() === '') return;
    const report = (failure: unknown): void =>
      this.note('alert-command-failed', 'Your alert command failed', failure);
    for (const alert of plan.alerts) {
      runUserCommand(command, alert, this.options.env).then(() => report(null), report);
    }
  }
}
