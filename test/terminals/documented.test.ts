// Programs that cannot run here, played by scripts that answer as their documentation says.
import { describe, expect, it } from 'vitest';
import { terminalsFor, withOwnCommand } from '../../main/terminals';
import { tabOf } from '../../main/terminals/tabs';
import { toolRunner } from '../../main/terminals/run-tool';
import { RAISE_SCRIPT } from '../../main/terminals/windows';
import { fakeTools } from '../support/fake-tools';

// Past the largest pid of any system, so that no real process is read.
const [SHELL, TERMINAL, OTHER] = [5_000_001, 5_000_002, 5_000_003];
const client = { pid: 5_000_000, tty: '/dev/pts/7', ancestors: [SHELL, TERMINAL] };

function tab(program: string, variables: Record<string, string>, scripts: Record<string, string>) {
  const { PATH, calls } = fakeTools(scripts);
  const env = new Map(Object.entries({ DBUS_SESSION_BUS_ADDRESS: 'none', ...variables }));
  const around = { run: toolRunner({ PATH }), program: `${PATH}/${program}`, env };
  return { calls, tab: tabOf({ ...around, urlOpener: 'xdg-open' }) };
}

function desktop(platform: NodeJS.Platform, env: object, scripts: Record<string, string>) {
  const { PATH, calls } = fakeTools(scripts);
  return { calls, terminals: terminalsFor(platform, { PATH, ...env })! };
}

describe('tabs', () => {
  it('activates a pane of the WezTerm that the client is in', async () => {
    const wezterm = `[ "$WEZTERM_UNIX_SOCKET" = /run/gui-sock ] && echo '[{"focused_pane_id":0}]'`;
    const inPane = (WEZTERM_PANE: string) =>
      tab('wezterm-gui', { WEZTERM_PANE, WEZTERM_UNIX_SOCKET: '/run/gui-sock' }, { wezterm });
    const first = inPane('0');
    expect(await first.tab.select()).toBe(true);
    expect(await first.tab.isFocused()).toBe(true);
    expect(first.calls('wezterm')).toEqual([
      ['cli', '--no-auto-start', 'activate-pane', '--pane-id', '0'],
      ['cli', '--no-auto-start', 'list-clients', '--format', 'json'],
    ]);
    expect(await inPane('4').tab.isFocused()).toBe(false);
  });

  it.each([
    [3, 1, true],
    [3, 2, null],
    [5, 1, false],
  ])(
    'selects a Konsole tab (session %i is current, %i windows)',
    async (current, windows, focused) => {
      const konsole = tab(
        'konsole',
        {
          KONSOLE_DBUS_SERVICE: ':1.42',
          KONSOLE_DBUS_WINDOW: '/Windows/1',
          KONSOLE_DBUS_SESSION: '/Sessions/3',
        },
        { 'dbus-send': `echo '   int32 ${current} ${'<node name="1"/>'.repeat(windows)}'` },
      );
      await konsole.tab.select();
      expect(konsole.calls('dbus-send').map((call) => call.join(' '))).toEqual([
        '--print-reply --dest=:1.42 /Windows/1 org.kde.konsole.Window.setCurrentSession int32:3',
      ]);
      expect(await konsole.tab.isFocused()).toBe(focused);
    },
  );

  it.each([true, false])('presents a surface only of a Ghostty on the bus (%s)', async (onBus) => {
    const scripts = { 'dbus-send': `echo '   boolean ${onBus}'`, gdbus: '' };
    const ghostty = tab('ghostty', { GHOSTTY_SURFACE_ID: '0x00ab' }, scripts);
    expect(await ghostty.tab.select()).toBe(onBus);
    const call =
      'call --session --dest com.mitchellh.ghostty --object-path /com/mitchellh/ghostty --method org.gtk.Actions.Activate present-surface';
    expect(ghostty.calls('gdbus')).toEqual(
      onBus ? [[...call.split(' '), '[<uint64 0x00ab>]', '{}']] : [],
    );
  });

  it('opens a session address of Warp, and no other address', async () => {
    const url = `warp://session/${'f'.repeat(32)}`;
    const warp = tab('warp', { WARP_FOCUS_URL: url }, { 'xdg-open': '' });
    await warp.tab.select();
    expect(warp.calls('xdg-open')).toEqual([[url]]);
    expect(tab('warp', { WARP_FOCUS_URL: 'warp://action/new_window' }, {}).tab).toBeNull();
  });

  it('ignores variables handed down from the terminal that started this one', () => {
    const variables = { KITTY_LISTEN_ON: 'unix:/run/kitty', KITTY_WINDOW_ID: '1' };
    expect(tab('kitty', variables, {}).tab).not.toBeNull();
    expect(tab('code', variables, {}).tab).toBeNull();
  });
});

describe('Hyprland', () => {
  const windows = JSON.stringify([
    { address: '0xa1', pid: OTHER },
    { address: '0xb2', pid: TERMINAL },
  ]);
  const hyprland = (active: string, understands = 'focuswindow') =>
    desktop(
      'linux',
      { WAYLAND_DISPLAY: 'none', HYPRLAND_INSTANCE_SIGNATURE: 'x' },
      {
        hyprctl: `case "$2" in clients) echo '${windows}';; activewindow) echo '${active}';;
          ${understands}*) echo ok;; *) echo 'Invalid dispatcher';; esac`,
      },
    );

  it.each([
    ['focuswindow', ['dispatch', 'focuswindow', 'address:0xb2']],
    ['hl.dsp', ['dispatch', 'hl.dsp.focus({ window = "address:0xb2" })']],
  ])('focuses by address with %s', async (syntax, call) => {
    const { terminals, calls } = hyprland('{}', syntax);
    await terminals.raise(client);
    expect(calls('hyprctl').at(-1)).toEqual(call);
  });

  it('reports a refusal', async () => {
    await expect(hyprland('{}', 'neither').terminals.raise(client)).rejects.toThrow(
      'did not bring',
    );
  });

  it.each([
    ['{"address":"0xb2"}', client],
    ['{"address":"0xa1"}', 'none'],
    ['{}', 'none'],
  ])('knows what is in front from %s', async (active, expected) => {
    expect(await hyprland(active).terminals.frontmost([client])).toBe(expected);
  });
});

describe('KDE on Wayland', () => {
  const KDE = { WAYLAND_DISPLAY: 'none', XDG_CURRENT_DESKTOP: 'KDE' };
  const ID = '{04add7fb-72b8-4e58-8ac1-5e22730b907b}';

  it('activates the window of the terminal’s process', async () => {
    const kdotool = `case "$*" in getactivewindow | 'search --all --pid ${TERMINAL} ') echo '${ID}';;
      getwindowpid*) echo ${TERMINAL};; esac`;
    const { terminals, calls } = desktop('linux', KDE, { kdotool });
    await terminals.raise(client);
    expect(calls('kdotool').at(-1)).toEqual(['windowactivate', ID]);
    expect(await terminals.frontmost([client])).toBe(client);
    expect(await terminals.frontmost([{ ...client, ancestors: [OTHER] }])).toBe('none');
  });

  it('asks for kdotool', async () => {
    const { terminals } = desktop('linux', KDE, {});
    await expect(terminals.raise(client)).rejects.toThrow('needs kdotool');
    expect(await terminals.frontmost([client])).toBe('unknown');
    expect((await terminals.check()).fix).toContain('Install kdotool');
  });
});

describe('Windows Terminal', () => {
  const inWsl = { ...client, ancestors: [] };

  it('is raised as a whole, by a script that holds nothing of the client', async () => {
    const { terminals, calls } = desktop(
      'win32',
      {},
      { 'powershell.exe': `printf 'raised\\r\\n'` },
    );
    await terminals.raise(inWsl);
    expect(calls('powershell.exe')).toEqual([
      ['-NoProfile', '-NonInteractive', '-Command', RAISE_SCRIPT],
    ]);
    expect(await terminals.frontmost([inWsl])).toBe('unknown');
  });

  it('says when it is not open', async () => {
    const { terminals } = desktop('win32', {}, { 'powershell.exe': 'echo absent' });
    await expect(terminals.raise(inWsl)).rejects.toThrow('is not open');
  });

  it('opens a window in which no word begins another command', async () => {
    const { terminals, calls } = desktop('win32', {}, { 'wt.exe': '' });
    await terminals.open(['wsl.exe', '--exec', 'tmux', '-S', 'a;b']);
    await expect(terminals.open(['a"b'])).rejects.toThrow('holds a quote');
    expect(calls('wt.exe')).toEqual([
      ['-w', 'new', 'new-tab', 'wsl.exe', '--exec', 'tmux', '-S', 'a\\;b'],
    ]);
  });
});

describe('a command of the person’s own', () => {
  function own(command: string) {
    const { PATH, calls } = fakeTools({ mine: '' });
    const usual = terminalsFor('linux', { PATH, DISPLAY: 'none' });
    return { calls, terminals: withOwnCommand(usual, () => command, { PATH }) };
  }

  it('gets the client as data', async () => {
    const { terminals, calls } = own(
      'mine "$PANELIGHT_CLIENT_PID" "$PANELIGHT_CLIENT_TTY" "$PANELIGHT_CLIENT_ANCESTORS" "$PANELIGHT_PANE"',
    );
    await terminals.raise({ ...client, tty: '$(mine); "x"' }, '%3');
    expect(calls('mine')).toEqual([
      [`${client.pid}`, '$(mine); "x"', `${SHELL} ${TERMINAL}`, '%3'],
    ]);
  });

  it('is reported when it fails, and stands aside when it is empty', async () => {
    await expect(own('exit 4').terminals.raise(client)).rejects.toThrow('status 4');
    await expect(own('').terminals.raise(client)).rejects.toThrow('needs xdotool');
  });
});
