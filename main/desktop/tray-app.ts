import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { app, powerMonitor, shell } from 'electron';
import { summarizeKinds } from '../agents';
import { knownHosts } from '../hosts/ssh-config';
import type { View } from '../model/ipc';
import type { SettingsPatch } from '../model/settings';
import { messageOf } from '../model/wording';
import { pinPane, triedPane, tryKind } from '../api/rule-trials';
import { Service } from '../api/service';
import { testHost } from '../api/test-host';
import { homeOf, refuseInDemo, type Home } from '../store/home';
import { electronDesktop } from './electron-desktop';
import { actionHandlers } from './handlers/actions';
import type { HandlerContext } from './handlers/context';
import { conversationHandlers } from './handlers/conversations';
import { draftHandlers } from './handlers/drafts';
import { setupHandlers } from './handlers/setup';
import { handleRequests, type Handlers } from './ipc';
import { notificationSender } from './notifications';
import { Popover } from './popover';
import { Preferences } from './preferences';
import { saveSettings } from './save-settings';
import { startSetup } from './setup';
import { setShortcut } from './shortcut';
import { StatusIcon } from './tray';
import type { MenuAction } from './tray-menu';
import { UnsavedEdits } from './unsaved-edits';
import { WatchSwitch } from './watch-switch';

/** Joins the service to the icon, the windows and the shortcut. */
export class TrayApp {
  private readonly watch: WatchSwitch;
  private readonly icon: StatusIcon;
  private readonly popover = new Popover(
    () => this.view(),
    () => this.service.refreshPanes(),
  );
  private readonly preferences = new Preferences(
    () => this.view(),
    () => this.unsaved.saveAll(),
  );
  private readonly unsaved: UnsavedEdits;
  private kinds: View['kinds'] = [];
  private notice: string | null = null;
  private setup: ReturnType<typeof startSetup> | undefined;
  private readonly context: HandlerContext = {
    service: () => this.service,
    hidePopover: () => this.popover.hide(),
    showPopover: () => this.showPopover(),
    showingFailure: (action) => this.showingFailure(action),
  };

  /** A copy that was started on a demo, and has nothing else to show. */
  private readonly demoOnly: boolean;

  constructor(env: NodeJS.ProcessEnv) {
    const home = homeOf(env);
    this.demoOnly = home.isDemo;
    this.unsaved = new UnsavedEdits(home.unsaved, (patch) => this.save(patch));
    this.watch = new WatchSwitch(env, (serviceEnv) => this.createService(serviceEnv));
    this.icon = new StatusIcon({
      onClick: () => void this.popover.toggle(this.icon.bounds(true)),
      onAction: (action) => this.showingFailure(() => this.act(action)),
    });
    handleRequests(this.handlers(home));
    powerMonitor.on('suspend', () => void this.service.suspend());
    powerMonitor.on('resume', () => void this.service.resume());
  }

  async start(): Promise<void> {
    if (!this.demoOnly) this.setup = startSetup(this.context);
    this.applySettings();
    await this.watch.start();
    if (this.demoOnly) await this.showPopover();
  }

  async stop(): Promise<void> {
    await this.unsaved.saveAll();
    await this.watch.stop();
  }

  showPopover(): Promise<void> {
    return this.popover.show(this.icon.bounds(false));
  }

  private get service(): Service {
    return this.watch.service;
  }

  private get inDemo(): boolean {
    return this.service.station.home.isDemo;
  }

  private createService(env: NodeJS.ProcessEnv): Service {
    return new Service({
      env,
      role: 'app',
      desk: electronDesktop(env),
      onBattery: () => powerMonitor.isOnBatteryPower(),
      isOnShow: () => this.popover.isShown,
      alerts: {
        send: notificationSender(this.context),
        onClick: (id) => this.showingFailure(() => this.jump(id)),
      },
      onBoard: (board) => {
        this.setup?.onBoard(board);
        this.draw();
      },
      onSettings: () => this.applySettings(),
    });
  }

  private view(): View {
    const { board, settings, station } = this.service;
    return {
      board,
      settings,
      settingsFile: station.settingsFile.path,
      settingsFault: station.settingsFile.fault,
      settingsKnown: station.settingsFile.known,
      kinds: this.kinds,
      demo: this.inDemo,
      platform: process.platform as View['platform'],
      homeDirectory: this.inDemo ? dirname(dirname(station.home.settings)) : station.local.home,
      version: app.getVersion(),
      notice: this.notice,
    };
  }

  private draw(): void {
    const { board, settings } = this.service;
    this.icon.update(board, { privacy: settings.privacy, demo: this.inDemo });
    this.popover.refresh();
    this.preferences.refresh();
  }

  private applySettings(): void {
    const { kinds, shortcut } = this.service.settings;
    this.kinds = summarizeKinds(kinds);
    this.setup?.onSettings();
    // A demo beside the real app leaves the shortcut to it.
    const refusal = setShortcut(this.demoOnly ? '' : shortcut, () => this.walk());
    this.service.note('shortcut-taken', `The shortcut ${shortcut} does not work`, refusal);
    this.draw();
  }

  private walk(): void {
    this.showingFailure(async () => {
      if (this.service.board.queue.length === 0) return this.showPopover();
      this.popover.hide();
      await this.service.intents.next();
    });
  }

  private async jump(agent: string): Promise<void> {
    this.notice = null;
    this.popover.hide();
    await this.service.intents.jump(agent);
  }

  private showingFailure(action: () => Promise<void> | void): void {
    (async () => action())().catch((error: unknown) => {
      this.notice = messageOf(error);
      return this.showPopover();
    });
  }

  private async save(patch: SettingsPatch): Promise<void> {
    const { home, settingsFile } = this.service.station;
    refuseInDemo(home, 'change a setting');
    await saveSettings(settingsFile, patch);
    this.service.refreshSettings();
  }

  private async setDemo(on: boolean): Promise<void> {
    if (this.demoOnly) return on ? undefined : app.quit();
    await (on ? this.watch.enterDemo() : this.watch.leaveDemo());
    this.applySettings();
  }

  private act(action: MenuAction): Promise<void> | void {
    const { intents, settings } = this.service;
    switch (action.type) {
      case 'open':
        return this.popover.show(this.icon.bounds(true));
      case 'jump':
        return this.jump(action.agent);
      case 'pause':
        return intents.pause(action.minutes);
      case 'unpause':
        return intents.unpause();
      case 'privacy':
        return this.save({ privacy: !settings.privacy });
      case 'preferences':
        return this.preferences.show();
      case 'stop-demo':
        return this.setDemo(false);
      case 'quit':
        return app.quit();
    }
  }

  private handlers(home: Home): Handlers {
    return {
      ...draftHandlers(home.drafts),
      ...conversationHandlers(this.context),
      ...actionHandlers(this.context),
      ...setupHandlers(this.context),
      getView: () => this.view(),
      jump: ({ id }) => this.showingFailure(() => this.jump(id)),
      setMuted: ({ id, muted }) => this.service.intents.setMuted(id, muted),
      dismiss: ({ id }) => this.service.intents.dismiss(id),
      markUnseen: ({ id }) => this.service.intents.markUnseen(id),
      snooze: ({ id, minutes }) => this.service.intents.snooze(id, minutes),
      pause: ({ minutes }) => this.service.intents.pause(minutes),
      unpause: () => this.service.intents.unpause(),
      clearNotice: () => {
        this.notice = null;
        this.draw();
      },
      hidePopover: () => this.popover.hide(),
      resizePopover: ({ height }) => this.popover.resize(height),
      openPreferences: (wanted) => this.preferences.show(wanted?.section),
      startDemo: () => this.setDemo(true),
      stopDemo: () => this.setDemo(false),
      revealSettingsFile: async () => {
        const { path, fault } = this.service.station.settingsFile;
        refuseInDemo(this.service.station.home, 'see your settings');
        if (fault === null && !existsSync(path)) await this.save({});
        shell.showItemInFolder(path);
      },
      quit: () => app.quit(),
      saveSettings: (patch) => this.save(patch),
      getUnsaved: () => this.unsaved.all(),
      keepUnsaved: (edit) => this.unsaved.keep(edit),
      knownHosts: () => knownHosts(this.service.station.local.home),
      testHost: ({ host }) => {
        refuseInDemo(this.service.station.home, 'connect to a host');
        return testHost(host, this.service.station.local);
      },
      tryKind: ({ id, draft }) => tryKind(this.service.station.monitor, id, draft),
      pinPane: async ({ pane, kind }) => {
        const { monitor } = this.service.station;
        await pinPane(monitor, await triedPane(monitor, pane), kind);
        this.service.refreshPanes();
      },
    };
  }
}
