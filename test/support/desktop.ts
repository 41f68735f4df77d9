import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { execa } from 'execa';
import { outputOf } from './output';
import { until } from './until';

const SCREEN = { width: 1280, height: 800 };
const TRAY = { width: 120, height: 28 };
const WAIT_LIMIT_MS = 30_000;

// No service folders: the bus starts nothing of its own accord that would outlive the test.
const busConfig = (socket: string) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${socket}</listen>
  <policy context="default">
    <allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/>
  </policy>
</busconfig>`;

// Notifications stay until they are closed, are never merged, and keep clear of the tray.
const DUNST_CONFIG = `[global]
origin = bottom-right
markup = full
stack_duplicates = false
history_length = 0
mouse_left_click = do_action, close_current
[stay]
summary = "*"
timeout = 0
`;

// One panel along the top, whose tray is pushed to its right end.
const PANEL_CONFIG = `<channel name="xfce4-panel" version="1.0">
  <property name="configver" type="int" value="2"/>
  <property name="panels" type="array">
    <value type="int" value="1"/>
    <property name="panel-1" type="empty">
      <property name="position" type="string" value="p=6;x=0;y=0"/>
      <property name="position-locked" type="bool" value="true"/>
      <property name="length" type="uint" value="100"/>
      <property name="size" type="uint" value="${TRAY.height}"/>
      <property name="plugin-ids" type="array">
        <value type="int" value="1"/><value type="int" value="2"/>
      </property>
    </property>
  </property>
  <property name="plugins" type="empty">
    <property name="plugin-1" type="string" value="separator">
      <property name="expand" type="bool" value="true"/>
    </property>
    <property name="plugin-2" type="string" value="systray"/>
  </property>
</channel>`;

export interface Pixel {
  r: number;
  g: number;
  b: number;
}

export interface SentNotification {
  app: string;
  summary: string;
  /** As sent, so with its markup still escaped. */
  body: string;
}

export type Desktop = Awaited<ReturnType<typeof startDesktop>>;

/** A private X desktop: screen, session bus, window manager, tray and notification daemon. */
export async function startDesktop(tray: 'xembed' | 'status-notifier' | 'none' = 'xembed') {
  const home = await mkdtemp(join(tmpdir(), 'pl-desktop-'));
  const children: ChildProcess[] = [];
  /** Complete in itself: spread it first, then set what the test has of its own. */
  const env: Record<string, string> = {
    PATH: process.env.PATH ?? '',
    HOME: home,
    TMPDIR: tmpdir(),
    // Mesa would write to the account's real home, whatever HOME says.
    MESA_SHADER_CACHE_DIR: home,
    TMUX_TMPDIR: home,
    PANELIGHT_DISCOVER_UNDER: home,
    XDG_RUNTIME_DIR: home,
    XDG_SESSION_TYPE: 'x11',
    LANG: 'C.UTF-8',
    SHELL: '/bin/sh',
    TERMINAL: 'xterm',
    NO_AT_BRIDGE: '1',
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${join(home, 'no-system-bus')}`,
  };

  async function launch(argv: string[], extraEnv = {}, stdio: StdioOptions = 'ignore') {
    const child = spawn(argv[0], argv.slice(1), { env: { ...env, ...extraEnv }, stdio });
    await once(child, 'spawn');
    children.push(child);
    return child;
  }

  /** Starts a server that names its address on standard output once it listens. */
  async function launchForAddress(argv: string[]) {
    const child = await launch(argv, {}, ['ignore', 'pipe', 'ignore']);
    for await (const line of createInterface(child.stdout as Readable)) return line;
    throw new Error(`${argv[0]} ended before it was ready`);
  }

  const run = (file: string, ...args: string[]) =>
    outputOf(file, args, { env, timeout: WAIT_LIMIT_MS });

  const xdotool = (...args: (string | number)[]) => run('xdotool', ...args.map(String));
  const activeWindow = () => xdotool('getactivewindow').then(Number, () => null);
  const displayed = async () => Number(await run('dunstctl', 'count', 'displayed'));

  /** The centre of the first icon in the tray, or null while there is none. */
  async function trayIcon() {
    // The search fails if any window closes while it walks the tree.
    const panel = await until('the tray', () => xdotool('search', '--class', 'trayer'));
    for (const id of panel.split('\n')) {
      const tree = await run('xwininfo', '-tree', '-id', id).catch(() => '');
      // An embedded icon is the only window in the tray that belongs to another program.
      const icon = /\("(?!panel"|trayer")[^"]*" "[^"]*"\)\s+(\d+)x(\d+)\S*\s+\+(\d+)\+(\d+)/.exec(
        tree,
      );
      if (!icon) continue;
      const [width, height, left, top] = icon.slice(1).map(Number);
      return { x: left + (width >> 1), y: top + (height >> 1) };
    }
    return null;
  }

  async function onBus(name: string) {
    const call = ['/', 'org.freedesktop.DBus.NameHasOwner', `string:${name}`];
    await until(name, async () =>
      /true/.test(await run('dbus-send', '--print-reply', '--dest=org.freedesktop.DBus', ...call)),
    );
  }

  /** Starts a service that the bus of a real session would start when it is first called. */
  async function startService(name: string, extraEnv = {}) {
    const entry = await readFile(`/usr/share/dbus-1/services/${name}.service`, 'utf8');
    await launch([/^Exec=(.*)$/m.exec(entry)[1]], extraEnv);
    await onBus(name);
  }

  async function startPanel() {
    const folder = join(home, '.config/xfce4/xfconf/xfce-perchannel-xml');
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'xfce4-panel.xml'), PANEL_CONFIG);
    await startService('org.xfce.Xfconf');
    await launch(['xfce4-panel', '--disable-wm-check']);
    await onBus('org.kde.StatusNotifierWatcher');
  }

  async function end(child: ChildProcess) {
    if (child.exitCode !== null || child.signalCode !== null) return;
    const force = setTimeout(() => child.kill('SIGKILL'), 3000);
    child.kill();
    await once(child, 'exit');
    clearTimeout(force);
  }

  async function stop() {
    for (const child of children.splice(0).reverse()) await end(child);
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }

  let notifier: ChildProcess;
  async function startNotifier() {
    notifier = await launch(['dunst']);
    await until('the notification daemon', async () => (await displayed()) === 0);
  }

  let busTraffic = '';
  try {
    await mkdir(join(home, '.config/dunst'), { recursive: true });
    await writeFile(join(home, '.config/dunst/dunstrc'), DUNST_CONFIG);
    await writeFile(join(home, 'bus.conf'), busConfig(join(home, 'bus')));

    const screen = `${SCREEN.width}x${SCREEN.height}x24`;
    const xvfb = `Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 ${screen}`;
    env.DISPLAY = `:${await launchForAddress(xvfb.split(' '))}`;
    env.DBUS_SESSION_BUS_ADDRESS = await launchForAddress([
      'dbus-daemon',
      '--nofork',
      '--print-address',
      `--config-file=${join(home, 'bus.conf')}`,
    ]);

    // Openbox announces itself before it manages windows; its start-up command runs after.
    await launch(['openbox', '--startup', 'xprop -root -f READY 8s -set READY yes']);
    await until('the window manager', async () => /yes/.test(await run('xprop', '-root', 'READY')));

    const size = `--widthtype pixel --width ${TRAY.width} --height ${TRAY.height}`;
    if (tray === 'xembed') await launch(`trayer --edge top --align right ${size}`.split(' '));
    if (tray === 'status-notifier') await startPanel();
    await startNotifier();
    const filter = "interface='org.freedesktop.Notifications',member='Notify'";
    const monitor = await launch(['dbus-monitor', filter], {}, ['ignore', 'pipe', 'ignore']);
    monitor.stdout?.setEncoding('utf8').on('data', (text) => (busTraffic += text));

    if (tray === 'xembed')
      await until('the tray', () => xdotool('search', '--onlyvisible', '--class', 'trayer'));
    await until('the bus monitor', async () => busTraffic.includes('NameLost'));
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    env,
    stop,
    /** Starts a program that ends with the desktop. */
    launch,
    end,
    run,
    startService,
    startNotifier,
    stopNotifier: () => end(notifier),
    xdotool,
    /** The id of the window that has the focus, or null. */
    activeWindow,
    trayIcon,

    async screenshot(file: string) {
      await run('import', '-silent', '-window', 'root', file);
    },

    /** Every pixel of the tray's right end, where the first icon sits. */
    async trayPixels(): Promise<Pixel[]> {
      const area = `${TRAY.height}x${TRAY.height}+${SCREEN.width - TRAY.height}+0`;
      const args = ['-silent', '-window', 'root', '-crop', area, '-depth', '8', 'rgb:-'];
      const { stdout } = await execa('import', args, {
        env,
        extendEnv: false,
        encoding: 'buffer',
        stripFinalNewline: false,
      });
      return Array.from({ length: stdout.length / 3 }, (_, index) => {
        const [r, g, b] = stdout.subarray(index * 3);
        return { r, g, b };
      });
    },

    /** Waits for an icon, then clicks it. Button 3 opens its menu. */
    async clickTray(button = 1) {
      const { x, y } = await until('a tray icon', trayIcon);
      await xdotool('mousemove', x, y, 'click', button);
    },

    /** How many are on screen now, and all that were ever sent, oldest first. */
    async notifications() {
      return { displayed: await displayed(), history: parseNotifications(busTraffic) };
    },

    /** Waits for a notification, then clicks the top one with the pointer. */
    async clickNotification() {
      const window = await until('a notification', () =>
        xdotool('search', '--onlyvisible', '--class', 'dunst'),
      );
      await xdotool('mousemove', '--window', window, 30, 15, 'click', 1);
    },

    /** Opens an xterm on `command` and waits until it has the focus. */
    async openXterm(command: string[] = ['sh'], extraEnv: Record<string, string> = {}) {
      const { pid } = await launch(['xterm', '-e', ...command], extraEnv);
      const window = await until('an xterm', async () => {
        const active = await activeWindow();
        return active && Number(await xdotool('getwindowpid', active)) === pid && active;
      });
      return { pid: pid as number, window };
    },
  };
}

/** dunst's own history holds only closed notifications, so this reads the calls on the bus. */
function parseNotifications(traffic: string): SentNotification[] {
  const call =
    /member=Notify\n {3}string "(.*?)"\n {3}uint32 \d+\n {3}string ".*?"\n {3}string "(.*?)"\n {3}string "(.*?)"\n {3}array \[/gs;
  return [...traffic.matchAll(call)].map(([, app, summary, body]) => ({ app, summary, body }));
}
