// What must work on every system, with no tmux and no shell. It is all that runs on Windows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { _electron } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { version } from '../package.json';
import { startDisplay } from './support/display';
import { electronArgs, electronEnv, electronPath } from './support/electron';
import { CLI, ROOT } from './support/stage';
import { until } from './support/until';

function useHome(baseEnv: NodeJS.ProcessEnv) {
  const home = mkdtempSync(join(tmpdir(), 'pl-smoke-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true, maxRetries: 10 }));
  const settings = { findHeadless: false, wsl: false, shortcut: '', popoverShortcut: '' };
  writeFileSync(join(home, 'settings.json'), JSON.stringify(settings));
  const env = { ...baseEnv, HOME: home, PANELIGHT_HOME: home, TMUX_TMPDIR: home };
  const cli = (...args: string[]) =>
    execa(process.execPath, [CLI, ...args], { env, extendEnv: false, reject: false });
  const json = async (verb: string) => JSON.parse((await cli(verb, '--json')).stdout);
  const owner = () => JSON.parse(readFileSync(join(home, 'owner.json'), 'utf8'));
  return { env, cli, json, owner };
}

it('runs commands, keeps what they change, and takes a lock', async () => {
  const { env, cli, json, owner } = useHome(process.env);
  expect((await cli('--version')).stdout).toBe(version);
  expect(await json('status')).toMatchObject({ agents: [], pause: null });
  expect((await json('doctor')).checks).toContainEqual(
    expect.objectContaining({ id: 'settings', status: 'ok' }),
  );
  expect((await cli('focus', '--next')).stderr).toContain('needs you');
  expect((await cli('pause', '10')).exitCode).toBe(0);

  const watch = spawn(process.execPath, [CLI, 'watch', '--json'], { env });
  const closed = once(watch, 'close');
  onTestFinished(async () => void (watch.kill(), await closed));
  let boards = '';
  watch.stdout.on('data', (text) => (boards += text));
  await until('a board', () => boards.includes('\n'));
  expect(JSON.parse(boards.split('\n')[0]).pause).not.toBeNull();
  expect(owner().pid).toBe(watch.pid);
});

it('starts the app, whose popover shows what a command asks of it', async () => {
  const display = await startDisplay();
  onTestFinished(display.stop);
  const { env, cli, owner } = useHome({ ...display.env, ...electronEnv });
  const app = await _electron.launch({
    executablePath: electronPath,
    args: [...electronArgs, ...display.flags, ROOT],
    env,
  });
  onTestFinished(() => app.close());
  await until('the app to own', () => owner().role === 'app');
  // As a second start does.
  await app.evaluate(({ app }) => app.emit('second-instance'));
  const popover = await until('the popover', () =>
    app.windows().find((window) => window.url().includes('popover')),
  );
  expect((await cli('pause', '10')).exitCode).toBe(0);
  await app.evaluate(({ app }) => app.emit('second-instance'));
  await expect.poll(() => popover.locator('body').innerText()).toMatch(/paused/i);
});
