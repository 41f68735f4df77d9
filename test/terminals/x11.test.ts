import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { terminalsFor, type Terminals } from '../../main/terminals';
import { startDesktop, type Desktop } from '../support/desktop';
import { fakeTools } from '../support/fake-tools';
import { ancestorsOf, clientOf } from './clients';

let desktop: Desktop;
let terminals: Terminals;
let sessions = 0;

const run = async (file: string, ...args: string[]) =>
  (await execa(file, args, { env: desktop.env, extendEnv: false })).stdout;
const tmux = (...args: string[]) => run('tmux', '-f', '/dev/null', ...args);
const setOwner = (window: number, pid: number) =>
  run('xprop', '-id', `${window}`, '-f', '_NET_WM_PID', '32c', '-set', '_NET_WM_PID', `${pid}`);

beforeEach(async () => {
  desktop = await startDesktop();
  terminals = terminalsFor('linux', desktop.env)!;
});

afterEach(async () => {
  await tmux('kill-server').catch(() => {});
  await desktop.stop();
});

/** An xterm with a tmux client in it. `envArgs` change the client's environment. */
async function attached(...envArgs: string[]) {
  const session = `s${++sessions}`;
  await tmux('new-session', '-d', '-s', session, 'cat');
  const xterm = await desktop.openXterm(['env', ...envArgs, 'tmux', 'attach', '-t', session]);
  return { ...xterm, client: await clientOf(tmux, session) };
}

describe('raising', () => {
  it('gives the focus to the xterm of each client in turn', async () => {
    for (const { client, window } of [await attached(), await attached()]) {
      await terminals.raise(client);
      expect(await desktop.activeWindow()).toBe(window);
    }
  });

  it('finds a terminal that sets no WINDOWID by its process', async () => {
    const target = await attached('-u', 'WINDOWID');
    await attached();
    await terminals.raise(target.client);
    expect(await desktop.activeWindow()).toBe(target.window);
  });

  it('finds a terminal that names no process by its WINDOWID', async () => {
    const target = await attached();
    await run('xprop', '-id', `${target.window}`, '-remove', '_NET_WM_PID');
    await attached();
    await terminals.raise(target.client);
    expect(await terminals.frontmost([target.client])).toBe(target.client);
  });

  it('ignores a WINDOWID inherited from another terminal', async () => {
    const other = await attached();
    const target = await attached(`WINDOWID=${other.window}`);
    await terminals.raise(other.client);
    expect(await terminals.frontmost([target.client])).toBe('none');
    await terminals.raise(target.client);
    expect(await desktop.activeWindow()).toBe(target.window);
  });

  it('restores a minimised window on another workspace', async () => {
    const target = await attached('-u', 'WINDOWID');
    await attached();
    await desktop.xdotool('windowminimize', '--sync', target.window);
    await desktop.xdotool('set_desktop_for_window', target.window, 2);
    await expect.poll(() => desktop.xdotool('get_desktop_for_window', target.window)).toBe('2');
    await terminals.raise(target.client);
    expect(await desktop.activeWindow()).toBe(target.window);
    expect(await desktop.xdotool('get_desktop')).toBe('2');
  });

  it('tells two windows of one process apart by WINDOWID, and else raises either', async () => {
    const named = await attached();
    const unnamed = await attached('-u', 'WINDOWID');
    await setOwner((await desktop.openXterm()).window, named.pid);
    await setOwner((await desktop.openXterm()).window, unnamed.pid);
    await terminals.raise(named.client);
    expect(await desktop.activeWindow()).toBe(named.window);
    await terminals.raise(unnamed.client);
    expect(await desktop.xdotool('getactivewindow', 'getwindowpid')).toBe(`${unnamed.pid}`);
    expect(await terminals.frontmost([unnamed.client])).toBe('unknown');
  });

  it('goes back to a remembered window, unless it has closed', async () => {
    const other = await attached();
    const start = await desktop.openXterm();
    const token = (await terminals.rememberFront())!;
    await terminals.raise(other.client);
    await terminalsFor('linux', desktop.env)!.raiseRemembered(token);
    expect(await desktop.activeWindow()).toBe(start.window);

    process.kill(start.pid);
    await expect.poll(desktop.activeWindow).toBe(other.window);
    await expect(terminals.raiseRemembered(token)).rejects.toThrow('has been closed');
  });

  it('names the cause when it cannot', async () => {
    const client = { pid: process.pid, tty: '/dev/pts/0', ancestors: [process.pid] };
    const raiseWith = (env: object) =>
      terminalsFor('linux', { ...desktop.env, ...env })!.raise(client);
    await expect(raiseWith({})).rejects.toThrow('over SSH');
    await expect(raiseWith({ WAYLAND_DISPLAY: 'wayland-0' })).rejects.toThrow('Wayland');
    await expect(raiseWith({ WAYLAND_DISPLAY: 'wayland-0', DISPLAY: '' })).rejects.toThrow(
      'Wayland',
    );
    await expect(raiseWith({ PATH: fakeTools({}).PATH })).rejects.toThrow('needs xdotool');
  });

  it('reports a window manager that does not hand over the focus', async () => {
    const target = await attached();
    await attached();
    const real = await run('sh', '-c', 'command -v xdotool');
    const { PATH } = fakeTools({ xdotool: `[ "$1" = windowactivate ] || exec ${real} "$@"` });
    const refused = terminalsFor('linux', { ...desktop.env, PATH })!.raise(target.client);
    await expect(refused).rejects.toThrow('did not bring the window to the front');
  });
});

describe('the client in front', () => {
  it('follows the focus', async () => {
    const [first, second] = [await attached(), await attached('-u', 'WINDOWID')];
    const clients = [first.client, second.client];
    expect(await terminals.frontmost(clients)).toBe(second.client);
    await desktop.xdotool('windowactivate', '--sync', first.window);
    expect(await terminals.frontmost(clients)).toBe(first.client);
    await desktop.openXterm();
    expect(await terminals.frontmost(clients)).toBe('none');
  });

  it('is none on an empty workspace', async () => {
    const { client } = await attached();
    await desktop.xdotool('set_desktop', 1);
    await expect.poll(() => terminals.frontmost([client])).toBe('none');
  });

  it('is unknown without xdotool', async () => {
    const { client } = await attached();
    const blind = terminalsFor('linux', { ...desktop.env, PATH: fakeTools({}).PATH })!;
    expect(await blind.frontmost([client])).toBe('unknown');
    expect(await blind.rememberFront()).toBeNull();
  });

  it('is unknown in a window that has tabs', async () => {
    // A tmux server in the foreground stands in for a terminal that drives several ptys.
    await desktop.openXterm(['tmux', '-f', '/dev/null', '-D']);
    await expect.poll(() => tmux('list-sessions')).toBe('');
    const pid = Number(await tmux('new-session', '-d', '-P', '-F', '#{pane_pid}', 'cat'));
    const client = { pid, tty: '', ancestors: ancestorsOf(pid) };
    expect(await terminals.frontmost([client])).toBe(client);
    await tmux('new-window', 'cat');
    expect(await terminals.frontmost([client])).toBe('unknown');
  });
});

describe('opening', () => {
  it('attaches from inside tmux, in a terminal that outlives its opener', async () => {
    const session = `it's a "name"; $HOME`;
    const id = await tmux('new-session', '-d', '-P', '-F', '#{session_id}', '-s', session, 'cat');
    const opener = `import { terminalsFor } from './main/terminals';
      await terminalsFor('linux', process.env).open(process.argv.slice(1));`;
    const socket = await tmux('display-message', '-p', '#{socket_path}');
    const attach = ['tmux', '-S', socket, 'attach', '-t', id];
    await execa(
      process.execPath,
      ['--import=tsx', '--input-type=module', '-e', opener, '--', ...attach],
      {
        env: { ...desktop.env, TERMINAL: 'xterm', TMUX: `${socket},1,0` },
        extendEnv: false,
      },
    );
    const client = await clientOf(tmux, id);
    await expect.poll(() => terminals.frontmost([client])).toBe(client);
    expect(readFileSync(`/proc/${client.pid}/environ`, 'utf8')).not.toContain('\0TMUX=');
  });

  it('passes every word unchanged through the terminal', async () => {
    const file = join(desktop.env.HOME, `a b'"; $(c)`);
    await terminals.open(['touch', file]);
    await expect.poll(() => existsSync(file)).toBe(true);
  });
});

it('measures the time since the last input', async () => {
  const idle = async () => (await terminals.presence()).idleMs!;
  await expect.poll(idle).toBeGreaterThan(1500);
  const before = await idle();
  await expect.poll(() => desktop.xdotool('key', 'shift').then(idle)).toBeLessThan(before);
  expect((await terminals.presence()).locked).toBe(false);
});
