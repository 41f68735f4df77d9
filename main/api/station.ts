import { setTimeout as delay } from 'node:timers/promises';
import type { Host } from '../hosts/host';
import { localHost } from '../hosts/local';
import type { Board, Problem } from '../model/board';
import { NO_FACTS } from '../model/facts';
import type { Ledger } from '../model/ledger';
import type { Desktop } from '../monitor/state/in-view';
import { Monitor } from '../monitor/monitor';
import { MergeRequests } from '../repos/merge-requests';
import { damageNotice } from '../store/damage-notices';
import { FactsFile } from '../store/facts-file';
import { History } from '../store/history';
import { homeOf, type Home } from '../store/home';
import { Inbox } from '../store/inbox';
import { Reports } from '../store/reports';
import { SettingsFile } from '../store/settings-file';
import { HostDiscovery } from '../monitor/discovery/host-discovery';

export interface StationOptions {
  env: NodeJS.ProcessEnv;
  desk: Desktop;
  /** Reads once and exits, so it cannot wait to see whether a screen is just passing. */
  once?: boolean;
  /** SSH hosts to watch beside those in the settings. */
  hosts?: string[] | undefined;
  now?: () => number;
  platform?: NodeJS.Platform;
}

const FIRST_BOARD_MS = 2000;

/** A monitor with the files that it reads: all that any command needs to know the board. */
export class Station {
  readonly home: Home;
  readonly desk: Desktop;
  readonly now: () => number;
  readonly settingsFile: SettingsFile;
  readonly factsFile: FactsFile;
  readonly inbox: Inbox;
  readonly reports: Reports;
  readonly history: History;
  readonly local: Host;
  readonly fleet: HostDiscovery;
  readonly monitor: Monitor;
  ledger: Ledger = NO_FACTS.ledger;
  private readonly once: boolean;
  private damage: Omit<Problem, 'host'> | null = null;

  constructor(options: StationOptions) {
    const {
      env,
      desk,
      once = false,
      hosts = [],
      now = Date.now,
      platform = process.platform,
    } = options;
    this.once = once;
    this.home = homeOf(env);
    this.desk = desk;
    this.now = now;
    this.settingsFile = new SettingsFile(this.home.settings, this.home.goodSettings);
    this.factsFile = new FactsFile(this.home.facts);
    this.inbox = new Inbox(this.home.inbox);
    this.reports = new Reports(this.home.reports);
    this.history = new History(this.home.history);
    const settings = (): SettingsFile['settings'] => this.settingsFile.settings;
    this.local = localHost(env);
    const requests = new MergeRequests(this.home.mergeRequests);
    this.monitor = new Monitor({
      desk,
      settings,
      now,
      once,
      requests,
      settingsKnown: () => this.settingsFile.known,
      reports: () => this.reports.all(),
    });
    this.fleet = new HostDiscovery({
      local: this.local,
      monitor: this.monitor,
      settings,
      hosts,
      platform,
    });
  }

  /**
   * The first sweep, with all that was remembered and all that waits in the inbox. Once this
   * machine has been read, `waitForRest` says how long other hosts may take.
   */
  async catchUp(waitForRest: () => number = () => Infinity): Promise<void> {
    // In this order, since the owner deletes an edit only once the facts hold it.
    const edits = this.inbox.take();
    this.loadFacts();
    // The sweep needs the answers, to tell a request from its repeat.
    for (const edit of edits) if (edit.type === 'answered') this.monitor.apply(edit);
    // Panes first, since a headless agent may be the child of one in a pane.
    const all = this.fleet.survey().then(async () => {
      await this.sweepHeadless();
      this.tidy();
    });
    const after = (ms: number): Promise<unknown> =>
      ms === Infinity ? all : delay(ms, null, { ref: false });
    // A monitor that goes on does not wait long for a slow host or server.
    const enough = this.once
      ? this.fleet.here.then(() => after(waitForRest()))
      : after(FIRST_BOARD_MS);
    await Promise.race([all, enough]);
    for (const edit of edits) this.monitor.apply(edit);
  }

  /** Looks for hosts and servers that have come or gone. */
  survey(): void {
    this.damage = damageNotice(this.home);
    this.tidy();
    void this.fleet.survey();
    void this.sweepHeadless();
  }

  loadFacts(): void {
    const facts = this.factsFile.load();
    this.damage = damageNotice(this.home);
    this.monitor.restore(facts);
    this.ledger = facts.ledger;
  }

  saveFacts(): void {
    this.factsFile.save({ ...NO_FACTS, ...this.monitor.facts(), ledger: this.ledger });
    this.inbox.clear((edit) => this.monitor.roster.isWaiting(edit));
  }

  board(problems: Omit<Problem, 'host'>[] = []): Board {
    const stored = [this.settingsFile.problem, this.factsFile.problem ?? this.damage].flatMap(
      (one) => (one === null || problems.some(({ code }) => code === one.code) ? [] : one),
    );
    const own = [...stored, ...problems];
    return this.monitor.board([
      ...this.fleet.problems(),
      ...own.map(({ code, message }) => ({ code, host: this.local.name, message })),
    ]);
  }

  close(): void {
    this.fleet.close();
  }

  private async sweepHeadless(): Promise<void> {
    await Promise.all(this.fleet.hosts.map((host) => this.monitor.sweepHeadless(host)));
  }

  private tidy(): void {
    // An agent may be out of sight only because its host, socket or kind is in the broken file.
    if (!this.settingsFile.known) return;
    const silent = this.fleet.problems().filter(({ code }) => code !== 'tmux-no-server');
    const names = this.fleet.hosts.map(({ name }) => name);
    const heard = names.filter((name) => !silent.some(({ host }) => host === name));
    this.monitor.tidy(heard, this.fleet.complete);
  }
}
