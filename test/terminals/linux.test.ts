// Terminals and services that the test desktop lacks, played by scripts.
import { describe, expect, it } from 'vitest';
import { terminalsFor } from '../../main/terminals';
import { fakeTools } from '../support/fake-tools';

const ATTACH = ['tmux', 'attach', '-t', '$1'];

function linux(scripts: Record<string, string>, env = {}) {
  const { PATH, calls } = fakeTools(scripts);
  return { calls, terminals: terminalsFor('linux', { PATH, DISPLAY: 'none', ...env })! };
}

it('has no terminals where there is no desktop', () => {
  expect(terminalsFor('linux', {})).toBeNull();
  expect(terminalsFor('darwin', { SSH_CONNECTION: '10.0.0.2 50000 10.0.0.1 22' })).toBeNull();
  expect(terminalsFor('linux', { WAYLAND_DISPLAY: 'wayland-0' })).not.toBeNull();
});

describe('opening a terminal', () => {
  it.each([
    ['kitty', 'kitty', []],
    ['kitty --single-instance', 'kitty', ['--single-instance']],
    ['gnome-terminal', 'gnome-terminal', ['--']],
    ['wezterm start', 'wezterm', ['start', '--']],
    ['unheard-of', 'unheard-of', ['-e']],
  ])('prefers TERMINAL=%s', async (TERMINAL, program, flags) => {
    const { terminals, calls } = linux({ [program]: '', 'x-terminal-emulator': '' }, { TERMINAL });
    await terminals.open(ATTACH);
    await expect.poll(() => calls(program)).toEqual([[...flags, ...ATTACH]]);
    expect(calls('x-terminal-emulator')).toEqual([]);
  });

  it('falls back to one that is installed', async () => {
    const { terminals, calls } = linux({ konsole: '' }, { TERMINAL: 'uninstalled' });
    await terminals.open(ATTACH);
    await expect.poll(() => calls('konsole')).toEqual([['-e', ...ATTACH]]);
  });

  it('reports one that fails, and having none', async () => {
    const broken = linux({ xterm: 'exit 3' }).terminals;
    await expect(broken.open(ATTACH)).rejects.toThrow('xterm ended with status 3');
    await expect(linux({}).terminals.open(ATTACH)).rejects.toThrow('Found no terminal');
  });
});

describe('presence', () => {
  it('asks GNOME and not X under Wayland, and logind for the lock', async () => {
    const { terminals } = linux(
      {
        xprintidle: 'echo 999999',
        'dbus-send': `printf 'method return time=1.2 serial=5\\n   uint64 4200\\n'`,
        loginctl: 'echo LockedHint=yes',
      },
      { WAYLAND_DISPLAY: 'wayland-0', DBUS_SESSION_BUS_ADDRESS: 'none' },
    );
    expect(await terminals.presence()).toEqual({ idleMs: 4200, locked: true });
  });

  it('does not guess', async () => {
    expect(await linux({}).terminals.presence()).toEqual({ idleMs: null, locked: false });
  });
});
