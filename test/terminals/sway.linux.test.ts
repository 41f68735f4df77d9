import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it, onTestFinished } from 'vitest';
import { terminalsFor } from '../../main/terminals';
import { until } from '../support/until';
import { clientOf } from './clients';

const NOBODY = 65534;

/** A real sway with no screen. */
async function startSway() {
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
  async function attached(session: string) {
    const before = await focusedId();
    await tmux('new-session', '-d', '-s', session, 'cat');
    spawn('alacritty', ['-e', 'tmux', 'attach', '-t', session], { env, stdio: 'ignore' });
    const client = await clientOf(tmux, session);
    const id = await until('its window', async () => (await focusedId()) !== before && focusedId());
    return { client, id };
  }
  return { env, run, tmux, attached, focusedId };
}

it('raises a window on another workspace or in the scratchpad, and goes back', async () => {
  const { env, run, tmux, attached, focusedId } = await startSway();
  const terminals = terminalsFor('linux', env)!;
  const [first, second] = [await attached('a'), await attached('b')];
  const clients = [first.client, second.client];
  expect((await terminals.check()).status).toBe('ok');
  expect(await terminals.frontmost(clients)).toBe(second.client);
  expect(await terminals.frontmost([first.client])).toBe('none');
  const token = await terminals.rememberFront();

  for (const away of ['move to workspace 7', 'move scratchpad']) {
    await run('swaymsg', `[con_id=${first.id}] ${away}`);
    await terminals.raise(first.client);
    expect(await focusedId()).toBe(first.id);
    expect(await terminals.frontmost(clients)).toBe(first.client);
    await terminals.raiseRemembered(token);
    expect(await focusedId()).toBe(second.id);
  }

  await run('swaymsg', 'workspace 9');
  expect(await terminals.frontmost(clients)).toBe('none');
  await tmux('kill-session', '-t', 'b');
  const goingBack = () => terminals.raiseRemembered(token).catch((error) => error.message);
  await expect.poll(goingBack).toContain('has been closed');
});
