import { resolve } from 'node:path';
import { Banners, type Sender } from '../alerts/banners';
import { ABSENCE_MS, planAlerts } from '../alerts/plan';
import { runUserCommand } from '../alerts/user-command';
import { shellQuote } from '../hosts/shell';
import type { Board, ProblemCode } from '../model/board';
import type { Edit } from '../model/edit';
import type { Settings } from '../model/settings';
import { messageOf } from '../model/wording';
import { Pacer } from '../monitor/pacer';
import { decorationsFor } from '../status-line/decorations';
import { Publisher } from '../status-line/publisher';
import { OwnerLock, type Role } from '../store/owner-lock';
import { TmuxError } from '../tmux/server';
import { Intents } from './intents';
import { resource } from './resources';
import { Station, type StationOptions } from './station';

export interface ServiceOptions extends StationOptions {
  role: Role;
  /** Without it there are no alerts, and no episode is marked as told. */
  alerts?: { send: Sender; onClick(agentId: string): void } | undefined;
  /** Switches that are on whatever the settings say. */
  statusLine?: Partial<Settings['statusLine']>;
  onBoard(board: Board): void;
  onSettings?(): void;
}

const HOUSEKEEPING_MS = 1000;

/** The running monitor of the app and of `watch`. As the owner it also alerts and writes. */
export class Service {
  readonly station: Station;
  readonly intents: Intents;
  private readonly lock: OwnerLock;
  private readonly pacer: Pacer;
  private readonly publisher: Publisher;
  private readonly banners: Banners | undefined;
  private readonly problems = new Map<ProblemCode, string>();
  private ownership: 'none' | 'locked' | 'unlockable' = 'none';
  private announced: Board | null = null;
  private housekeeper: NodeJS.Timeout | undefined;
  private stopped = false;
  private suspendedAt: number | null = null;

  constructor(private readonly options: ServiceOptions) {
    const station = (this.station = new Station(options));
    const { alerts } = options;
    this.intents = new Intents(station, (edit) => this.edit(edit));
    this.lock = new OwnerLock(station.home.lock, options.role, station.tmux.host.processes);
    this.publisher = new Publisher(station.tmux);
    this.pacer = new Pacer(
      station.monitor,
      () => this.settings.pollIntervalMs,
      () => this.afterBeat(),
    );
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
    this.housekeeper = setInterval(() => void this.housekeep(), HOUSEKEEPING_MS);
    await this.pacer.start();
  }

  /** Ends all work, and takes back what was put in tmux and on the screen. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.housekeeper);
    await this.pacer.stop();
    this.banners?.withdrawAll();
    try {
      if (this.isOwner) await this.publisher.withdraw().catch(unlessTmuxIsDown);
      this.lock.release();
    } finally {
      await this.station.close();
    }
  }

  async suspend(): Promise<void> {
    this.suspendedAt = this.station.now();
    await this.pacer.stop();
  }

  async resume(): Promise<void> {
    const { station } = this;
    if (station.now() - (this.suspendedAt ?? Infinity) >= ABSENCE_MS) {
      station.ledger = { ...station.ledger, digestOwed: true };
    }
    this.suspendedAt = null;
    if (!this.stopped) await this.pacer.start();
  }

  /** Applies the settings file at once, if it has changed. */
  refreshSettings(): void {
    if (!this.station.settingsFile.refresh()) return;
    this.problems.delete('alert-command-failed');
    this.options.onSettings?.();
    this.pacer.hurry();
  }

  refreshPanes(): void {
    this.pacer.hurry();
  }

  /** Puts a problem on the board, or with no failure takes it off. */
  note(code: ProblemCode, what: string, failure: unknown): void {
    if (failure === null) this.problems.delete(code);
    else this.problems.set(code, `${what}: ${messageOf(failure)}`);
    if (this.announced !== null) this.announce();
  }

  private edit(edit: Edit): void {
    this.station.monitor.apply(edit);
    this.react();
    this.pacer.hurry();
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
    const wasOwner = this.isOwner;
    await this.claim();
    if (this.stopped) return this.lock.release();
    this.refreshSettings();
    const reload = !wasOwner && station.factsFile.changed();
    if (reload) {
      station.loadFacts();
      station.inbox.rewind();
    }
    const edits = station.inbox.take();
    for (const edit of edits) station.monitor.apply(edit);
    if (reload || edits.length > 0 || wasOwner !== this.isOwner) this.pacer.hurry();
  }

  private async afterBeat(): Promise<void> {
    try {
      const owner = this.react();
      const { listing } = this.station.monitor;
      if (owner && listing !== null) {
        const switches = { ...this.settings.statusLine, ...this.options.statusLine };
        const board = this.announced ?? this.board;
        const decorations = decorationsFor(switches, board, this.ownCommand());
        await this.publisher.publish(board, listing, decorations).catch(unlessTmuxIsDown);
      }
      this.problems.delete('monitor-failed');
    } catch (error) {
      this.note('monitor-failed', 'Panelight met a fault of its own', error);
    }
  }

  /** Returns whether this process is the owner. */
  private react(): boolean {
    const board = this.announce();
    if (!this.isOwner) {
      this.banners?.withdrawAll();
      return false;
    }
    // Until tmux answers it is not known which episodes are over.
    if (this.station.monitor.informed) this.alert(board);
    try {
      this.station.saveFacts();
      this.problems.delete('state-unsaved');
    } catch (error) {
      this.note('state-unsaved', 'What you have seen and muted cannot be saved', error);
    }
    return true;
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
    const plan = planAlerts({ board, needs, ledger, settings, presence: monitor.presence, now });
    station.ledger = plan.ledger;
    this.banners.update(needs, plan.alerts, now);
    if (settings.alerts.command.trim() === '') return;
    const report = (failure: unknown): void =>
      this.note('alert-command-failed', 'Your alert command failed', failure);
    for (const alert of plan.alerts) {
      runUserCommand(settings.alerts.command, alert, this.options.env).then(
        () => report(null),
        report,
      );
    }
  }

  /** A shell command that runs this copy's CLI, on Node or on the app's own runtime. */
  private ownCommand(): string {
    const settings = ['PANELIGHT_HOME', 'TMUX_TMPDIR'].flatMap((name) => {
      const value = this.options.env[name];
      return value ? [`${name}=${resolve(value)}`] : [];
    });
    const argv = [
      'env',
      'ELECTRON_RUN_AS_NODE=1',
      ...settings,
      process.execPath,
      resource('cli.js'),
    ];
    return argv.map(shellQuote).join(' ');
  }
}

/** The monitor reports a tmux that is down; a write that it missed is made up after. */
function unlessTmuxIsDown(error: unknown): void {
  if (!(error instanceof TmuxError)) throw error;
}
