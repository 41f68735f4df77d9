import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { autostartEntry, launchAgent, setLoginFile } from '../../main/api/login-file';
import { checkNotifications } from '../../main/api/doctor/desktop';
import { currentPlatform } from '../../main/platform';
import { startDesktop } from '../support/desktop';
import { electronArgs, electronEnv, electronPath } from '../support/electron';
import { BLOCKED, ROOT } from '../support/stage';
import { until } from '../support/until';
import { useStage } from '../support/use-stage';
import { doctor } from './support';

async function onDesktop(tray?: Parameters<typeof startDesktop>[0]) {
  const desktop = await startDesktop(tray);
  onTestFinished(desktop.stop);
  const stage = useStage({ ...desktop.env, ...electronEnv });
  async function startApp() {
    const app = await desktop.launch([electronPath, ...electronArgs, ROOT], stage.env);
    stage.onEnd(() => desktop.end(app));
    return app;
  }
  const sent = async () => (await desktop.notifications()).history.map(({ summary }) => summary);
  return { desktop, stage, startApp, sent };
}

it('passes a whole desktop, and sends a notification only when asked', async () => {
  const { stage, sent } = await onDesktop();
  const { exitCode, of } = await doctor(stage);
  expect(exitCode).toBe(0);
  expect(['tray', 'notifications', 'terminal'].map((id) => of(id).message)).toEqual([
    'Your panel has an XEmbed tray.',
    'Shown by dunst.',
    'Windows are raised with xdotool.',
  ]);
  await doctor(stage, '--notify');
  await expect.poll(sent).toEqual(['Panelight test notification']);
});

it('says in plain words that notifications fail, and only while they do', async () => {
  const { desktop, stage } = await onDesktop('none');
  await desktop.stopNotifier();
  expect((await doctor(stage, '--notify')).of('notifications').message).toBe(
    'The test notification failed: the desktop did not take it',
  );
  const problems = [{ code: 'notifications-failed', host: 'local', message: 'It failed' } as const];
  const check = async () =>
    (await checkNotifications(desktop.env, currentPlatform, { problems })).status;
  expect(await check()).toBe('failed');
  await desktop.startNotifier();
  await expect.poll(check).toBe('ok');
});

it('raises a terminal with the command in the settings', async () => {
  const { desktop, stage } = await onDesktop('none');
  const agent = await stage.agent();
  await desktop.openXterm(['tmux', 'attach'], stage.env);
  const tty = await until('the client', () => stage.tmux('list-clients', '-F', '#{client_tty}'));
  stage.configure({ raiseCommand: 'printf %s "$PANELIGHT_CLIENT_TTY" > "$HOME/raised"' });
  expect((await stage.cli(['focus', agent.pane])).stderr).toBe('');
  expect(readFileSync(join(stage.dir, 'raised'), 'utf8')).toBe(tty);
});

it('fails a desktop that has no tray', async () => {
  const { exitCode, of } = await doctor((await onDesktop('none')).stage);
  expect([exitCode, of('tray').status]).toEqual([1, 'failed']);
});

it('shows its icon in a StatusNotifierItem panel', async () => {
  const { desktop, stage, startApp } = await onDesktop('status-notifier');
  expect((await doctor(stage)).of('tray').message).toContain('StatusNotifierItem');
  await stage.agent({ shows: BLOCKED });
  await startApp();
  const red = async () =>
    (await desktop.trayPixels()).filter(({ r, g, b }) => r > 180 && g < 110 && b < 110).length;
  await expect.poll(red).toBeGreaterThan(20);
  const items = await desktop.run(
    ...['dbus-send', '--print-reply', '--dest=org.kde.StatusNotifierWatcher'],
    ...['/StatusNotifierWatcher', 'org.freedesktop.DBus.Properties.Get'],
    ...['string:org.kde.StatusNotifierWatcher', 'string:RegisteredStatusNotifierItems'],
  );
  expect(items.match(/string "/g)).toHaveLength(1);
});

it('welcomes once, without taking the keyboard, and offers a test notification', async () => {
  const { desktop, stage, startApp, sent } = await onDesktop();
  const welcome = () =>
    desktop.xdotool('search', '--onlyvisible', '--name', '^Welcome to').catch(() => null);
  rmSync(stage.settingsFile, { force: true });
  const xterm = await desktop.openXterm();
  const app = await startApp();
  const window = await until('the welcome', welcome);
  await until('the icon', desktop.trayIcon);
  expect(await desktop.activeWindow()).toBe(xterm.window);
  expect(await sent()).toEqual([]);

  const click = (x: number) => desktop.xdotool('mousemove', '--window', window, x, 194, 'click', 1);
  await desktop.xdotool('windowactivate', '--sync', window);
  await expect
    .poll(() => click(260).then(sent), { interval: 500 })
    .toContain('Panelight test notification');
  await click(375);
  await expect.poll(welcome).toBeNull();

  await desktop.end(app);
  await expect.poll(desktop.trayIcon).toBeNull();
  await startApp();
  await desktop.clickTray();
  await expect.poll(() => desktop.xdotool('getactivewindow', 'getwindowname')).toBe('Panelight');
  expect(await welcome()).toBeNull();
  const log = readFileSync(join(stage.home, 'panelight.log'), 'utf8');
  expect(log).toMatch(/started: .*began: tmux-no-server on local.*started: /s);
});

it('starts at login only while asked to', async () => {
  const { desktop, stage, startApp } = await onDesktop();
  const entry = join(stage.dir, '.config/autostart/app.panelight.Panelight.desktop');
  stage.configure({});
  await startApp();
  await until('the icon', desktop.trayIcon);
  expect(existsSync(entry)).toBe(false);
  stage.configure({ startAtLogin: true });
  await expect.poll(() => readFileSync(entry, 'utf8')).toContain(`"${electronPath}"`);
  stage.configure({ startAtLogin: false });
  await expect.poll(() => existsSync(entry)).toBe(false);
});

it("has the login shell's environment when started at login", async () => {
  const { desktop, stage, startApp } = await onDesktop();
  const entry = join(stage.dir, '.config/autostart/app.panelight.Panelight.desktop');
  const seen = join(stage.dir, 'seen');
  stage.configure({ startAtLogin: true, alerts: { command: `echo "$MARK $PATH" >${seen}` } });
  const app = await startApp();
  await until('the login entry', () => existsSync(entry));
  await desktop.end(app);
  await stage.agent({ shows: BLOCKED });
  const profile = 'export MARK=set PATH=/from/profile:$PATH';
  for (const name of ['.profile', '.zprofile']) writeFileSync(join(stage.dir, name), profile);
  const command = /^Exec=(.*)$/m.exec(readFileSync(entry, 'utf8'))[1];
  const atLogin = await desktop.launch(['sh', '-c', `exec ${command}`], stage.env);
  stage.onEnd(() => desktop.end(atLogin));
  await expect.poll(() => readFileSync(seen, 'utf8')).toMatch(/^set \/from\/profile:/);
});

it('writes login files that keep every word whole', async () => {
  const { desktop, stage } = await onDesktop('none');
  const file = join(stage.dir, 'a b "c" $d `e` \\f 100%u <&>');
  const entry = autostartEntry(stage.dir, ['touch', file]);
  setLoginFile(entry, true);
  await desktop.run('gio', 'launch', entry.path);
  await expect.poll(() => existsSync(file)).toBe(true);
  expect(launchAgent('/Users/dev', ['a b', '<&>']).text).toContain(
    '<array><string>a b</string><string>&lt;&amp;&gt;</string></array>',
  );
});
