import { localHost } from '../hosts/local';
import type { Board } from '../model/board';
import type { Ledger } from '../model/facts';
import { NO_FACTS } from '../model/facts';
import type { Desk } from '../monitor/attention';
import { Monitor, type LocalProblem } from '../monitor/monitor';
import { FactsFile } from '../store/facts-file';
import { homeOf, type Home } from '../store/home';
import { Inbox } from '../store/inbox';
import { SettingsFile } from '../store/settings-file';
import { defaultSocket, TmuxServer } from '../tmux/server';

export interface StationOptions {
  env: NodeJS.ProcessEnv;
  desk: Desk;
  /** Reads once and exits, so it cannot wait to see whether a screen is just passing. */
  once?: boolean;
  now?: () => number;
}

/** A monitor with the files that it reads: all that any command needs to know the board. */
export class Station {
  readonly home: Home;
  readonly desk: Desk;
  readonly now: () => number;
  readonly settingsFile: SettingsFile;
  readonly factsFile: FactsFile;
  readonly inbox: Inbox;
  readonly tmux: TmuxServer;
  readonly monitor: Monitor;
  ledger: Ledger = NO_FACTS.ledger;

  constructor({ env, desk, once = false, now = Date.now }: StationOptions) {
    this.home = homeOf(env);
    this.desk = desk;
    this.now = now;
    this.settingsFile = new SettingsFile(this.home.settings);
    this.factsFile = new FactsFile(this.home.facts);
    this.inbox = new Inbox(this.home.inbox);
    const settings = (): SettingsFile['settings'] => this.settingsFile.settings;
    this.tmux = new TmuxServer(localHost(env), defaultSocket(env), () => settings().tmuxPath);
    const unknownGraceMs = once ? 0 : 5000;
    this.monitor = new Monitor({ tmux: this.tmux, desk, settings, now, unknownGraceMs });
  }

  /** The first sweep, with all that was remembered and all that waits in the inbox. */
  async catchUp(): Promise<void> {
    // In this order, since the owner deletes an edit only once the facts hold it.
    const edits = this.inbox.take();
    this.loadFacts();
    await this.monitor.sweep();
    for (const edit of edits) this.monitor.apply(edit);
  }

  loadFacts(): void {
    const facts = this.factsFile.load();
    this.monitor.restore(facts);
    this.ledger = facts.ledger;
  }

  saveFacts(): void {
    this.factsFile.save({ ...NO_FACTS, ...this.monitor.facts(), ledger: this.ledger });
    this.inbox.clear();
  }

  board(problems: LocalProblem[] = []): Board {
    const { path, fault } = this.settingsFile;
    if (fault === null) return this.monitor.board(problems);
    const message = `The defaults are in use, because ${path} is broken: ${fault}`;
    return this.monitor.board([{ code: 'settings-broken', message }, ...problems]);
  }

  close(): Promise<void> {
    return this.tmux.host.shell.close();
  }
}
