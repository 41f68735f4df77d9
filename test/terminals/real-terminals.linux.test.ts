// The real programs on X11. Where typed keys arrive is the proof of what is in front.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { terminalsFor, type Terminals } from '../../main/terminals';
import { startDesktop, type Desktop } from '../support/desktop';
import { until } from '../support/until';
import { clientOf } from './clients';

// These terminals draw with OpenGL, which the processor has to do here.
vi.setConfig({ testTimeout: 180_000 });

let desktop: Desktop;
let terminals: Terminals;

const SMALL = [
  'remember_window_size=no',
  'initial_window_width=200',
  'initial_window_height=100',
  'cursor_blink_interval=0',
].flatMap((option) => ['-o', option]);

const tmux = (...args: string[]) => desktop.run('tmux', '-f', '/dev/null', ...args);
const attach = (session: string) => ['tmux', 'attach', '-t', session];

beforeEach(async () => {
  desktop = await startDesktop('none');
  terminals = terminalsFor('linux', desktop.env)!;
  for (const session of ['a', 'b', 'c']) await tmux('new-session', '-d', '-s', session, 'cat');
});

afterEach(async () => {
  await tmux('kill-server').catch(() => {});
  await desktop.stop();
});

/** The clients of these sessions, once their terminal has put up that many windows. */
async function clientsIn(windowCount: number, ...sessions: string[]) {
  const clients = await Promise.all(sessions.map((session) => clientOf(tmux, session)));
  await until('the windows', async () => {
    const list = await desktop.run('xprop', '-root', '_NET_CLIENT_LIST');
    return list.match(/0x/g)?.length === windowCount;
  });
  return clients;
}

async function expectKeysToReach(session: string) {
  const typed = () => tmux('capture-pane', '-p', '-t', `${session}:`);
  const before = await typed();
  await expect.poll(() => desktop.xdotool('key', 'x').then(typed)).not.toBe(before);
}

function startKitty(...options: string[]) {
  const file = join(desktop.env.HOME, 'kitty-session');
  const launch = (session: string) => `launch ${attach(session).join(' ')}`;
  writeFileSync(
    file,
    [launch('a'), 'new_tab', launch('b'), 'new_os_window', launch('c')].join('\n'),
  );
  return desktop.launch(['kitty', '--config=NONE', ...SMALL, `--session=${file}`, ...options]);
}

it('goes to each tab and window of kitty, and knows which is in front', async () => {
  await startKitty(
    '-o',
    'allow_remote_control=socket-only',
    `--listen-on=unix:${desktop.env.HOME}/kitty`,
  );
  const clients = await clientsIn(2, 'a', 'b', 'c');
  await desktop.openXterm();
  expect(await terminals.frontmost(clients)).toBe('none');
  for (const [index, session] of ['a', 'b', 'c'].entries()) {
    await terminals.raise(clients[index]);
    await expectKeysToReach(session);
    await expect.poll(() => terminals.frontmost(clients)).toBe(clients[index]);
  }
  await terminals.raise(clients[0]);
  await expect.poll(() => terminals.frontmost([clients[1]])).toBe('none');
});

it('raises the window of a kitty without remote control, and does not guess at its tab', async () => {
  await startKitty();
  const [a, c] = await clientsIn(2, 'a', 'c');
  const xterm = await desktop.openXterm();
  await terminals.raise(c);
  await expectKeysToReach('c');
  await terminals.raise(a);
  expect(await desktop.activeWindow()).not.toBe(xterm.window);
  expect(await terminals.frontmost([a, c])).toBe('unknown');
});

it('tells apart the windows of one Alacritty', async () => {
  const socket = `--socket=${desktop.env.HOME}/alacritty`;
  await desktop.launch(['alacritty', socket, '-e', ...attach('a')]);
  await clientsIn(1, 'a');
  await desktop.run('alacritty', 'msg', socket, 'create-window', '-e', ...attach('b'));
  const clients = await clientsIn(2, 'a', 'b');
  await desktop.openXterm();
  for (const [index, session] of ['a', 'b'].entries()) {
    await terminals.raise(clients[index]);
    await expectKeysToReach(session);
    expect(await terminals.frontmost(clients)).toBe(clients[index]);
  }
});

it('goes to each tab and window of GNOME Terminal', async () => {
  const folder = join(desktop.env.HOME, '.config/glib-2.0/settings');
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'keyfile'),
    '[org/gnome/terminal/legacy]\nshell-integration-enabled=true\n',
  );
  await desktop.startService('org.gnome.Terminal', { GSETTINGS_BACKEND: 'keyfile' });
  const runs = (session: string) => `--command=${attach(session).join(' ')}`;
  await desktop.run(
    'gnome-terminal',
    '--window',
    runs('a'),
    '--tab',
    runs('b'),
    '--window',
    runs('c'),
  );
  const clients = await clientsIn(2, 'a', 'b', 'c');
  for (const [index, session] of ['a', 'b', 'c'].entries()) {
    await desktop.openXterm();
    expect(await terminals.frontmost(clients)).toBe('none');
    await terminals.raise(clients[index]);
    await expectKeysToReach(session);
  }
  expect(await terminals.frontmost(clients)).toBe('unknown');
});
