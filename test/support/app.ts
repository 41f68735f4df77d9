// The built app on a private desktop, watching a stage.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { shellQuote } from '../../main/hosts/shell';
import { startDesktop, type Desktop, type Pixel } from './desktop';
import { electronArgs, electronEnv, electronPath } from './electron';
import { CLI, createStage, ROOT, type Stage } from './stage';
import { until } from './until';

const HUES = {
  red: ({ r, g, b }: Pixel) => r > 180 && g < 100 && b < 100,
  yellow: ({ r, g, b }: Pixel) => r > 190 && g > 140 && b < 90,
  green: ({ r, g, b }: Pixel) => g > 130 && r < 100 && b < 130,
  blue: ({ r, b }: Pixel) => b > 190 && r < 110,
};

/** The colour that most of the tray icon has. */
export async function tintOf(desktop: Desktop) {
  const pixels = await desktop.trayPixels();
  const counts = Object.entries(HUES).map(([hue, is]) => ({ hue, n: pixels.filter(is).length }));
  const [most] = counts.sort((a, b) => b.n - a.n);
  return most.n >= 40 ? most.hue : 'none';
}

export type Scene = Awaited<ReturnType<typeof createScene>>;

export async function createScene() {
  const desktop = await startDesktop();
  const stage = createStage({ ...desktop.env, ...electronEnv });
  return {
    desktop,
    stage,
    tint: () => tintOf(desktop),
    /** An xterm attached to a session. It has the focus when this returns. */
    async terminal(session: string) {
      const xterm = await desktop.openXterm(
        ['tmux', '-u', 'attach', '-t', `=${session}`],
        stage.env,
      );
      await until('its client', async () => (await stage.tmux('lsc', '-t', `=${session}`)) !== '');
      return xterm.window;
    },
    async end() {
      await stage.end();
      await desktop.stop();
    },
  };
}

/** Starts it as a person would, with `panelight`, and waits for its icon. */
export async function startApp(stage: Stage, desktop: Desktop, args: string[] = []) {
  const child = spawn(process.execPath, [CLI, ...args], { env: stage.env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill('SIGINT');
    return (await exited)[0];
  };
  stage.onEnd(stop);
  await until('the tray icon', desktop.trayIcon);
  return { pid: child.pid, stop };
}

/** A script that runs Electron behind another command. */
function wrapped(stage: Stage, via: string[]) {
  const script = join(stage.dir, 'electron.sh');
  const command = [...via, electronPath].map(shellQuote).join(' ');
  writeFileSync(script, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  return script;
}

/** Starts it with a hold on its pages. */
export async function driveApp(
  stage: Stage,
  desktop: Desktop,
  flags: string[] = [],
  via: string[] = [],
) {
  const app = await _electron.launch({
    executablePath: via.length > 0 ? wrapped(stage, via) : electronPath,
    args: [...electronArgs, '--disable-gpu', ...flags, ROOT],
    env: stage.env,
    colorScheme: null,
  });
  stage.onEnd(() => app.close());
  const page = (name: string) =>
    until(`the ${name}`, () => app.windows().find((window) => window.url().includes(name)));
  const popover = await page('popover');
  const popoverState = () =>
    app.evaluate(({ BrowserWindow }) => {
      const window = BrowserWindow.getAllWindows().find((one) =>
        /popover/.test(one.webContents.getURL()),
      );
      return {
        visible: window?.isVisible() ?? false,
        focused: window?.isFocused(),
        ...window?.getBounds(),
      };
    });
  return {
    app,
    page,
    popover,
    popoverState,
    /** The board that its pages would be given now. */
    board: async () =>
      (await (await page('popover')).evaluate("window.panelight.request('getView')")).value.board,
    async openPopover() {
      await desktop.clickTray();
      await until('the popover', async () => (await popoverState()).focused);
    },
  };
}
