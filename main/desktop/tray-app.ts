import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { app, powerMonitor, shell } from 'electron';
import { version } from '../../package.json';
import { summarizeKinds } from '../agents';
import { testAlert } from '../api/doctor/test-alert';
import { createService, type Service } from '../api/service';
import type { Call } from '../model/api';
import type { View } from '../model/ipc';
import { canJump } from '../model/places';
import type { SettingsPatch } from '../model/settings';
import { messageOf } from '../model/wording';
import { currentPlatform } from '../platform';
import { homeOf, refuseInDemo, type Home } from '../store/home';
import { logPath } from '../store/log';
import type { SettingsFile } from '../store/settings-file';
import { DemoSwitch, type Running } from './demo-switch';
import { draftHandlers } from './drafts';
import { electronDesktop } from './electron-desktop';
import { adviceIfHidden } from './hidden-icon';
import { servePageCalls, type AppHandlers } from './ipc';
import { KeepAwake } from './keep-awake';
import { askToNotify, notificationSender } from './notifications';
import { Popover } from './popover';
import { Preferences } from './preferences';
import { ReopenFilter } from './reopen';
import { saveSettings } from './save-settings';
import { SelfTest } from './self-test';
import { startSetup } from './app-setup';
import { setShortcuts } from './shortcut';
import { StatusIcon } from './tray';
import type { MenuAction } from './tray-menu';
import { UnsavedEdits } from './unsaved-edits';

/** Joins the service to the icon, the windows and the shortcut. */
export class TrayApp {
  private readonly demoSwitch: DemoSwitch;
  private readonly icon: StatusIcon;
  private readonly popover = new Popover(
    () => this.view(),
    () => this.service.refreshPanes(),
    (wasClicked) => this.icon.bounds(wasClicked),
  );
  private readonly preferences = new Preferences(
    () => this.view(),
    () => this.unsaved.saveAll(),
  );
  private readonly unsaved: UnsavedEdits;
  private readonly keepAwake = new KeepAwake();
  private readonly reopens = new ReopenFilter();
  private kinds: View['kinds'] = [];
  private notice: string | null = null;
  private setup: ReturnType<typeof startSetup> | undefined;
  /** On the service that is current then: entering or leaving the demo replaces it. */
  private readonly call: Call = (name, payload) => this.service.call(name, payload);
  private readonly notify = notificationSender(
    (request) => {
      this.reopens.expectAfter('notification');
      this.showingFailure(async () => void (await this.call('answer', request)));
    },
    (outcome) => this.selfTest?.onNotification(outcome),
  );

  /** A copy that was started on a demo, and has nothing else to show. */
  private readonly demoOnly: boolean;
  private readonly selfTest: SelfTest | null;

  constructor(env: NodeJS.ProcessEnv) {
    const home = homeOf(env);
    this.demoOnly = home.isDemo;
    this.selfTest = SelfTest.requestedIn(home);
    this.unsaved = new UnsavedEdits(home.unsaved, (patch) => this.save(patch));
    this.demoSwitch = new DemoSwitch(env, (serviceEnv) => this.createService(serviceEnv));
    this.icon = new StatusIcon({
      onClick: () => void this.popover.toggle(),
      onAction: (action) => this.showingFailure(() => this.act(action)),
    });
    servePageCalls(this.handlers(home), this.call);
    powerMonitor.on('suspend', () => void this.service.suspend());
    powerMonitor.on('resume', () => {
      this.reopens.expectAfter('wake');
      void this.service.resume();
    });
  }

  async start(): Promise<void> {
    askToNotify();
    if (!this.demoOnly) {
      this.setup = startSetup(this.home, {
        showingFailure: (action) => this.showingFailure(action),
        sendTestNotification: () => this.sendTestNotification(),
      });
    }
    this.applySettings();
    await this.demoSwitch.start();
    if (this.selfTest) await this.selfTest.run(this.demoSwitch.current, this.icon);
    else if (this.demoOnly) await this.showPopover();
  }

  async stop(): Promise<void> {
    await this.unsaved.saveAll();
    await this.demoSwitch.stop();
  }

  showPopover(): Promise<void> {
    return this.popover.show('other');
  }

  /** Someone who starts the app again may be unable to find it. */
  async onStartedAgain(): Promise<void> {
    const advice = await adviceIfHidden(this.icon);
    if (advice) this.notice = `The icon is hidden. ${advice}`;
    await this.showPopover();
  }

  /** The popover would otherwise open over the terminal that a click has just raised. */
  async onReopened(): Promise<void> {
    if (await this.reopens.isByPerson()) await this.onStartedAgain();
  }

  private get service(): Service {
    return this.demoSwitch.current.service;
  }

  private get home(): Home {
    return this.demoSwitch.current.core.home;
  }

  private get settingsFile(): SettingsFile {
    return this.demoSwitch.current.core.settingsFile;
  }

  private get inDemo(): boolean {
    return this.home.isDemo;
  }

  private createService(env: NodeJS.ProcessEnv): Running {
    return createService({
      env,
      role: 'app',
      desktop: electronDesktop(env),
      onBattery: () => powerMonitor.isOnBatteryPower(),
      isOnShow: () => this.popover.isShown,
      alerts: {
        send: this.notify,
        onClick: (id) => {
          this.reopens.expectAfter('notification');
          const jump = this.jump(id);
          this.selfTest?.onClick(jump);
          this.showingFailure(() => jump);
        },
      },
      onBoard: (board) => {
        if (!this.inDemo) this.setup?.onBoard(board);
        this.draw();
      },
      onSettings: () => this.applySettings(),
    });
  }

  private view(): View {
    const { board, settings } = this.service;
    return {
      board,
      settings,
      settingsFile: this.settingsFile.path,
      settingsFault: this.settingsFile.fault,
      settingsKnown: this.settingsFile.known,
      kinds: this.kinds,
      demo: this.inDemo,
      platform: currentPlatform.name,
      homeDirectory: this.inDemo
        ? dirname(dirname(this.home.settings))
        : this.demoSwitch.current.core.local.home,
      version,
      notice: this.notice,
    };
  }

  private draw(): void {
    const { board, settings } = this.service;
    this.icon.update(board, { privacy: settings.privacy, demo: this.inDemo });
    this.keepAwake.update(settings.keepAwake, board.agents);
    this.popover.refresh();
    this.preferences.refresh();
  }

  private applySettings(): void {
    const { kinds, shortcut, popoverShortcut } = this.service.settings;
    this.kinds = summarizeKinds(kinds);
    if (!this.inDemo) this.setup?.onSettings(this.settingsFile);
    const shortcuts = [
      { accelerator: shortcut, onPress: () => this.walk() },
      { accelerator: popoverShortcut, onPress: () => void this.popover.show('shortcut') },
    ];
    // A demo beside the real app leaves the shortcuts to it.
    const [refused] = setShortcuts(this.demoOnly ? [] : shortcuts);
    const what = `The shortcut ${refused?.accelerator} does not work`;
    this.service.setProblem('shortcut-taken', what, refused?.reason ?? null);
    this.draw();
  }

  private walk(): void {
    this.showingFailure(async () => {
      if (this.service.board.queue.length === 0) return this.showPopover();
      this.popover.hide();
      await this.call('walkNext', {});
    });
  }

  private async jump(agent: string): Promise<void> {
    this.notice = null;
    const row = this.service.board.agents.find(({ id }) => id === agent);
    if (row && !canJump(row)) return this.showPopover();
    this.popover.hide();
    await this.call('jump', { id: agent });
  }

  /** It goes the way that real alerts go. */
  private async sendTestNotification(): Promise<void> {
    await this.notify(testAlert(this.service.settings.sound), () => void this.showPopover());
    this.service.setProblem('notifications-failed', '', null);
  }

  /** For what was asked outside a page, or hid it: the popover opens to say what went wrong. */
  private showingFailure(action: () => Promise<void> | void): void {
    (async () => action())().catch((error: unknown) => {
      this.notice = messageOf(error);
      return this.showPopover();
    });
  }

  private async save(patch: SettingsPatch): Promise<void> {
    refuseInDemo(this.home, 'change a setting');
    await saveSettings(this.settingsFile, patch);
    this.service.refreshSettings();
  }

  private async setDemo(on: boolean): Promise<void> {
    if (this.demoOnly) return on ? undefined : app.quit();
    await (on ? this.demoSwitch.enterDemo() : this.demoSwitch.leaveDemo());
    this.applySettings();
  }

  private act(action: MenuAction): Promise<void> | void {
    const { settings } = this.service;
    switch (action.type) {
      case 'open':
        return this.popover.show('click');
      case 'jump':
        return this.jump(action.agent);
      case 'pause':
        return this.call('pause', { minutes: action.minutes });
      case 'unpause':
        return this.call('unpause', undefined);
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

  private handlers(home: Home): AppHandlers {
    return {
      ...draftHandlers(home.drafts),
      getView: () => this.view(),
      jump: ({ id }) => this.showingFailure(() => this.jump(id)),
      resume: async (request) => {
        const outcome = await this.call('resume', request);
        if ('paneKey' in outcome) {
          this.popover.hide();
          this.showingFailure(() => this.call('showPane', { pane: outcome.paneKey }));
        }
        return outcome;
      },
      openMergeRequest: async ({ id }) => {
        const url = this.service.board.agents.find((agent) => agent.id === id)?.mergeRequest?.url;
        if (url === undefined) throw new Error('Its branch has no pull or merge request.');
        await shell.openExternal(url);
      },
      testNotification: () => this.sendTestNotification(),
      runDoctor: async (wanted) => {
        const report = await this.call('runDoctor', wanted);
        if (report.checks.some(({ id, status }) => id === 'notifications' && status === 'ok')) {
          this.service.setProblem('notifications-failed', '', null);
        }
        return report;
      },
      revealLog: () => shell.showItemInFolder(logPath(this.home)),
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
        const { path, fault } = this.settingsFile;
        refuseInDemo(this.home, 'see your settings');
        if (fault === null && !existsSync(path)) await this.save({});
        shell.showItemInFolder(path);
      },
      quit: () => app.quit(),
      saveSettings: (patch) => this.save(patch),
      getUnsaved: () => this.unsaved.all(),
      keepUnsaved: (edit) => this.unsaved.keep(edit),
    };
  }
}
