import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, onTestFinished } from 'vitest';
import { startDesktop } from '../support/desktop';
import { electronEnv } from '../support/electron';

export const BUILD_LIMIT_MS = 900_000;

export function scratchFolder(prefix = 'pl-package ') {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** What a build needs. Packing rebuilds dist/, which other tests are running, so it takes a copy. */
export function copySources(copy: string) {
  const files = ['.gitignore', '.npmrc', 'tsconfig.json', 'package.json', 'package-lock.json'];
  for (const source of ['main', 'renderer', 'assets', 'scripts', ...files]) {
    cpSync(source, join(copy, source), { recursive: true });
  }
}

/** Installs as a user would, and gives the path of the command. */
export async function installGlobally(folder: string, ...args: string[]) {
  const prefix = join(folder, 'prefix');
  const flags = ['--global', '--prefix', prefix, '--prefer-offline', '--no-audit', '--no-fund'];
  await execa('npm', ['install', ...flags, ...args], { cwd: folder });
  return join(prefix, 'bin/panelight');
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

export async function expectStatusToWork(file: string, args: string[]) {
  const { options } = await desktopWithBlockedAgent();
  const status = async () =>
    JSON.parse((await execa(file, [...args, 'status', '--json'], options)).stdout);
  await expect.poll(status).toMatchObject({
    agents: [{ kind: 'claude', state: 'blocked' }],
    problems: [],
  });
}
