import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { until } from './until';

const NOBODY = 65534;

/** A real sway with no screen. */
export async function startSway() {
  const home = mkdtempSync(join(tmpdir(), 'pl-sway-'));
  const env: Record<string, string> = {
    PATH: process.env.PATH,
    HOME: home,
    TMUX_TMPDIR: home,
    XDG_RUNTIME_DIR: home,
    LANG: 'C.UTF-8',
    SWAYSOCK: join(home, 'sway.sock'),
  };
  const run = async (file: string, ...args: string[]) =>
    (await execa(file, args, { env, extendEnv: false })).stdout;
  const tmux = (...args: string[]) => run('tmux', '-f', '/dev/null', ...args);

  // sway is not made to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : null;
  if (user) chownSync(home, NOBODY, NOBODY);
  writeFileSync(join(home, 'config'), 'xwayland disable\nswaybg_command -\n');
  const sway = spawn('sway', ['--config', join(home, 'config')], {
    ...user,
    env: { ...env, WLR_BACKENDS: 'headless', WLR_RENDERER: 'pixman', WLR_LIBINPUT_NO_DEVICES: '1' },
    stdio: 'ignore',
  });
  const ended = once(sway, 'exit');
  onTestFinished(async () => {
    await tmux('kill-server').catch(() => {});
    sway.kill();
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  await until('sway', () => run('swaymsg', '-t', 'get_version'));
  env.WAYLAND_DISPLAY = readdirSync(home).find((name) => /^wayland-\d+$/.test(name));

  const seats = async () => JSON.parse(await run('swaymsg', '-t', 'get_seats'));
  const focusedId = async () => (await seats())[0].focus;
  return { env, run, tmux, focusedId };
}
