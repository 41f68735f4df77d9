// macOS's programs are played by scripts. This shows what is asked and how answers are read;
// it does not run the AppleScript.
import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { terminalsFor } from '../../main/terminals';
import { ghostty } from '../../main/terminals/macos/ghostty';
import { iterm2 } from '../../main/terminals/macos/iterm2';
import { terminalApp } from '../../main/terminals/macos/terminal-app';
import { fakeTools } from '../support/fake-tools';

const TERMINAL = '/System/Applications/Utilities/Terminal.app/Contents/MacOS/Terminal';
const ITERM_SERVER = '/Users/dev/Library/Application Support/iTerm2/iTermServer-3.5.14';
const GHOSTTY = '/Applications/Ghostty.app/Contents/MacOS/ghostty';
const CODE = '/Applications/Visual Studio Code.app';
const DENIED = `echo '35:42: execution error: Not authorized to send Apple events to Terminal. (-1743)' >&2; exit 1`;

const client = { pid: 900, tty: '/dev/ttys003', ancestors: [800, 700] };
const other = { pid: 901, tty: '/dev/ttys004', ancestors: [801, 700] };

const ps = (app: string, launch = 'tmux attach') =>
  `if [ "$1" = -E ]; then echo '${launch}'; else printf '  700 ${app}\\n  800 -zsh\\n'; fi`;
const front = (bundleId: string, pid: number) => `case "$1" in
  front) echo 'ASN:0x0-0x1d01d:';;
  *) printf '"CFBundleIdentifier"="${bundleId}"\\n"pid"=${pid}\\n';; esac`;
/** `ps -A -o pid=,ppid=,comm=` with a tab for each of the pids. */
const tabs = (app: string, ...pids: number[]) =>
  `printf '    1     0 /sbin/launchd\\n  700     1 ${app}\\n${pids.map((pid) => `  ${pid}   700 login\\n`).join('')}'`;
const osascript = (running: boolean, answer: string) =>
  `case "$2" in *'argv) is running'*) echo ${running};; *) echo ${answer};; esac`;

function mac(scripts: Record<string, string>) {
  const { PATH, calls } = fakeTools({ osascript: '', open: '', ...scripts });
  return { calls, terminals: terminalsFor('darwin', { PATH })! };
}

describe('raising', () => {
  it.each([
    [TERMINAL, terminalApp],
    [ITERM_SERVER, iterm2],
    [GHOSTTY, ghostty],
  ])('asks only the app above the client (%s), with the tty as an argument', async (path, app) => {
    const { terminals, calls } = mac({ ps: ps(path), osascript: 'echo raised' });
    await terminals.raise(client);
    expect(calls('osascript')).toEqual([['-e', app.raise, '--', client.tty]]);
  });

  it('brings any other terminal forward as a whole, with no script', async () => {
    const helper = `${CODE}/Contents/Frameworks/Code Helper.app/Contents/MacOS/Code Helper`;
    const { terminals, calls } = mac({ ps: ps(helper) });
    await terminals.raise(client);
    expect(calls('open')).toEqual([['-a', CODE]]);
    expect(calls('osascript')).toEqual([]);
  });

  it('raises a Ghostty that knows no ttys as a whole', async () => {
    const { terminals, calls } = mac({ ps: ps(GHOSTTY), osascript: 'exit 1' });
    await terminals.raise(client);
    expect(calls('open')).toEqual([['-b', ghostty.bundleId]]);
  });

  it.each(['tmux -CC attach', 'ssh -t box tmux -u -CC new -A'])(
    'goes to the pane’s own tab in iTerm2 under "%s", and never to the gateway',
    async (launch) => {
      const { terminals, calls } = mac({ ps: ps(ITERM_SERVER, launch), osascript: 'echo raised' });
      await terminals.raise(client, '%12');
      expect(calls('open')).toEqual([]);
      await terminals.raise(client);
      expect(calls('osascript')).toEqual([['-e', iterm2.raisePane, '--', '12']]);
      expect(calls('open')).toEqual([['-b', iterm2.bundleId]]);
    },
  );

  it('raises Warp, and then the session that the client’s environment names', async () => {
    const url = `warp://session/${'0a'.repeat(16)}`;
    const warp = '/Applications/Warp.app';
    const { terminals, calls } = mac({
      ps: ps(`${warp}/Contents/MacOS/stable`, `tmux attach TERM=xterm WARP_FOCUS_URL=${url} A=b`),
    });
    await terminals.raise(client);
    expect(calls('open')).toEqual([['-a', warp], [url]]);
  });

  it.each([
    ['did not answer', { ps: ps(TERMINAL), osascript: 'echo "timed out. (-1712)" >&2; exit 1' }],
    ['Terminal has no tab', { ps: ps(TERMINAL) }],
    ['over SSH', { ps: ps('sshd: dev@ttys003') }],
    ['Could not bring', { ps: ps(`${CODE}/Contents/MacOS/Code`), open: 'exit 1' }],
  ])('fails with "%s"', async (message, scripts) => {
    await expect(mac(scripts).terminals.raise(client)).rejects.toThrow(message);
  });
});

describe('opening', () => {
  it.each([
    [true, iterm2],
    [false, terminalApp],
  ])('uses iTerm2 only if it runs (%s), and quotes for a shell', async (running, app) => {
    const { terminals, calls } = mac({ osascript: osascript(running, '') });
    const words = ['$1', `it's "a" \\ b; $(c)`];
    await terminals.open(['printf', '%s\\n', ...words]);
    const [, script, , command] = calls('osascript')[1];
    expect(script).toBe(app.open);
    expect((await execa('sh', ['-c', command])).stdout).toBe(words.join('\n'));
  });

  it('refuses a control character, which the shell would take as a key', async () => {
    const { terminals, calls } = mac({});
    await expect(terminals.open(['tmux', '-S', 'a\x03b'])).rejects.toThrow('control character');
    expect(calls('osascript')).toEqual([]);
  });
});

describe('the client in front', () => {
  const [focused, unfocused] = [true, false].map((hasFocus) => ({ ...client, hasFocus }));

  it.each([
    ['the only tab', [client], [800], client],
    ['one of two tabs', [client], [800, 801], 'unknown'],
    ['a tab that reports the focus', [focused, other], [800, 801], focused],
    ['a tab that has lost it', [unfocused], [800, 801], 'none'],
    ['a focused tab of another app', [{ ...focused, ancestors: [9] }], [801], 'none'],
  ])('tells with no script about %s', async (_, clients, pids, expected) => {
    const lsappinfo = front(terminalApp.bundleId, 700);
    const { terminals, calls } = mac({ lsappinfo, ps: tabs(TERMINAL, ...pids) });
    expect(await terminals.frontmost(clients)).toBe(expected);
    expect(calls('osascript')).toEqual([]);
  });

  it('knows a tab whose iTerm2 server has outlived a restart of the app', async () => {
    const scripts = { lsappinfo: front(iterm2.bundleId, 650), ps: tabs(ITERM_SERVER, 800, 801) };
    expect(await mac(scripts).terminals.frontmost([focused])).toBe(focused);
  });

  it.each([
    [700, focused],
    [55, 'none'],
  ])(
    'believes the flag only in the app in front (%i), at one program a time',
    async (pid, expected) => {
      const { terminals, calls } = mac({ lsappinfo: front('com.microsoft.VSCode', pid) });
      await terminals.frontmost([focused]);
      expect(await terminals.frontmost([focused])).toBe(expected);
      expect(calls('lsappinfo').map(([verb]) => verb)).toEqual(['front', 'info', 'front']);
    },
  );

  it.each([
    ['com.apple.Safari', 55, 'none'],
    ['org.alacritty', 700, 'unknown'],
  ])('runs no script while %s is in front', async (bundleId, pid, expected) => {
    const { terminals, calls } = mac({ lsappinfo: front(bundleId, pid) });
    expect(await terminals.frontmost([client])).toBe(expected);
    expect(calls('osascript')).toEqual([]);
  });

  it('reads the newer form of lsappinfo', async () => {
    const lsappinfo = `case "$*" in front) echo ASN:0x0-0x1:;;
      *) printf '    bundleID="com.apple.Safari"\\n    pid = 55 !cgsConnection\\n';; esac`;
    expect(await mac({ lsappinfo }).terminals.frontmost([client])).toBe('none');
  });
});

describe('going back', () => {
  it('returns to the tab of a terminal', async () => {
    const lsappinfo = front(terminalApp.bundleId, 700);
    const token = await mac({
      lsappinfo,
      osascript: 'echo /dev/ttys007',
    }).terminals.rememberFront();
    const { terminals, calls } = mac({ osascript: osascript(true, 'raised') });
    await terminals.raiseRemembered(token!);
    expect(calls('osascript').at(-1)).toEqual(['-e', terminalApp.raise, '--', '/dev/ttys007']);
  });

  it('returns to another app, but does not start one that has quit', async () => {
    const token = await mac({ lsappinfo: front('com.apple.Safari', 55) }).terminals.rememberFront();
    const running = mac({ osascript: osascript(true, '') });
    await running.terminals.raiseRemembered(token!);
    expect(running.calls('open')).toEqual([['-b', 'com.apple.Safari']]);

    const quit = mac({ osascript: osascript(false, '') });
    await expect(quit.terminals.raiseRemembered(token!)).rejects.toThrow('has been closed');
    expect(quit.calls('open')).toEqual([]);
  });
});

describe('consent', () => {
  const refusing = `case "$2" in *'argv) is running'*) [ "$4" = com.apple.Terminal ] && echo true;; *) ${DENIED};; esac`;

  it('raises the whole app when refused, and tells doctor, which itself asks nothing', async () => {
    const { terminals, calls } = mac({ ps: ps(TERMINAL), osascript: DENIED });
    expect((await terminals.check()).status).toBe('ok');
    expect(calls('osascript')).toEqual([]);
    await terminals.raise(client);
    expect(calls('open')).toEqual([['-b', terminalApp.bundleId]]);
    expect((await terminals.check()).fix).toContain('Automation');
  });

  it('opens a terminal through a file when refused, and leaves no file', async () => {
    const { terminals, calls } = mac({ osascript: refusing });
    await terminals.open(['echo', `it's $(a)`]);
    const [[, app, file]] = calls('open');
    expect(app).toBe(terminalApp.bundleId);
    expect((await execa(file)).stdout).toBe(`it's $(a)`);
    expect(existsSync(file)).toBe(false);
  });

  it('is asked ahead only for the terminals that run', async () => {
    const { terminals, calls } = mac({ osascript: refusing });
    await expect(terminals.askConsent()).rejects.toThrow('control Terminal. Allow it');
    const scripts = calls('osascript').map(([, script]) => script);
    expect(scripts.filter((script) => script.includes('tell'))).toEqual([terminalApp.frontTty]);
  });
});

it('reads the idle time and the lock from ioreg', async () => {
  const ioreg = `case "$*" in *IOHIDSystem) echo '      "HIDIdleTime" = 4200000000';;
    *) echo '"IOConsoleUsers" = ({"CGSSessionScreenIsLocked"=Yes})';; esac`;
  expect(await mac({ ioreg }).terminals.presence()).toEqual({ idleMs: 4200, locked: true });
  expect(await mac({}).terminals.presence()).toEqual({ idleMs: null, locked: false });
});
