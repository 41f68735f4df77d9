import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, onTestFinished } from 'vitest';
import { startDesktop } from '../support/desktop';
import { electronEnv } from '../support/electron';

export const BUILD_LIMIT_MS = 300_000;

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'pl-package '));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A desktop whose tmux has one pane: a stand-in for Claude Code, at a permission dialog. */
async function desktopWithBlockedAgent() {
  const desktop = await startDesktop();
  const env = { ...desktop.env, ...electronEnv, PANELIGHT_HOME: join(desktop.env.HOME, 'state') };
  const options = { env, extendEnv: false, cwd: desktop.env.HOME };
  onTestFinished(async () => {
    await execa('tmux', ['kill-server'], { ...options, reject: false });
    await desktop.stop();
  });
  const agent = 'cp "$(command -v sleep)" claude && cat "$0" && exec ./claude 600';
  const screen = join(process.cwd(), 'assets/demo/claude-permission-bash.txt');
  const session = ['new-session', '-d', '-x', '200', '-y', '60', 'sh', '-c', agent, screen];
  await execa('tmux', ['-u', '-f', '/dev/null', ...session], options);
  return { desktop, options };
}

/** Starts the app, sees it turn the tray red and open its popover, and has it quit cleanly. */
export async function expectAppToWork(file: string, args: string[]) {
  const { desktop, options } = await desktopWithBlockedAgent();
  const app = execa(file, args, { ...options, reject: false, all: true });
  const ended = app.then(({ all }) => Promise.reject(new Error(`The app ended early:\n${all}`)));
  const redPixels = async () =>
    (await desktop.trayPixels()).filter(({ r, g, b }) => r > 180 && g < 110 && b < 110).length;
  try {
    await Promise.race([ended, expect.poll(redPixels).toBeGreaterThan(20)]);
    await desktop.clickTray();
    const popover = () => desktop.xdotool('getactivewindow', 'getwindowname');
    await expect.poll(popover).toBe('Panelight');
  } finally {
    app.kill();
    await app;
  }
  expect((await app).exitCode).toBe(0);
  await expect.poll(desktop.trayIcon).toBeNull();
}

export async function expectStatusToWork(file: string, args: string[], env = {}) {
  const { options } = await desktopWithBlockedAgent();
  const status = async () => {
    const withEnv = { ...options, env: { ...options.env, ...env } };
    return JSON.parse((await execa(file, [...args, 'status', '--json'], withEnv)).stdout);
  };
  await expect.poll(status).toMatchObject({
    agents: [{ kind: 'claude', state: 'blocked' }],
    problems: [],
  });
}
