import { finding } from '../model/doctor';
import { toolRunner, WINDOW_GONE, type RunTool } from './run-tool';
import type { Terminals } from './types';

const START_LIMIT_MS = 15_000;

// Windows Terminal cannot be asked which tab has a tty. 9 is SW_RESTORE.
export const RAISE_SCRIPT = [
  '$terminal = Get-Process WindowsTerminal -ErrorAction SilentlyContinue | Where-Object MainWindowHandle -ne 0 | Select-Object -First 1',
  "if (-not $terminal) { 'absent'; exit }",
  `Add-Type -Namespace Panelight -Name User -MemberDefinition '[DllImport("user32.dll")] public static extern bool IsIconic(IntPtr w); [DllImport("user32.dll")] public static extern bool ShowWindowAsync(IntPtr w, int how);'`,
  'if ([Panelight.User]::IsIconic($terminal.MainWindowHandle)) { [void][Panelight.User]::ShowWindowAsync($terminal.MainWindowHandle, 9) }',
  "if ((New-Object -ComObject WScript.Shell).AppActivate($terminal.Id)) { 'raised' }",
].join('; ');

/** tmux clients run in WSL or on another host, so their pids do not identify a window here. */
export function windowsTerminals(env: NodeJS.ProcessEnv): Terminals {
  const run = toolRunner(env);
  return {
    raise: () => raise(run),
    open: (argv) => open(run, argv),
    frontmost: (clients) => Promise.resolve(clients.length === 0 ? 'none' : 'unknown'),
    rememberFront: () => Promise.resolve(null),
    raiseRemembered: () => Promise.reject(new Error(WINDOW_GONE)),
    presence: () => Promise.resolve({ idleMs: null, locked: false }),
    check: async () =>
      (await run(['where.exe', 'wt.exe'], START_LIMIT_MS)).outcome === 'ok'
        ? finding.ok('Windows Terminal is raised as a whole; it cannot be asked for a tab.')
        : finding.failed(
            'Windows Terminal was not found.',
            'Run "winget install Microsoft.WindowsTerminal", or set a command to raise your terminal in the preferences.',
          ),
  };
}

async function raise(run: RunTool): Promise<void> {
  const { stdout } = await run(
    ['powershell.exe', '-NoProfile', '-NonInteractive', '-Command', RAISE_SCRIPT],
    START_LIMIT_MS,
  );
  if (stdout === 'raised') return;
  const cause = stdout === 'absent' ? 'is not open' : 'could not be brought to the front';
  throw new Error(`Windows Terminal ${cause}. The pane is selected.`);
}

async function open(run: RunTool, argv: string[]): Promise<void> {
  // wt joins the words again without escaping quotes, and takes `;` to begin its next command.
  if (argv.some((word) => /["\p{Cc}]/u.test(word))) {
    throw new Error('Could not open a terminal: the command holds a quote or a control character.');
  }
  const words = argv.map((word) => word.replaceAll(';', '\\;'));
  const { outcome } = await run(['wt.exe', '-w', 'new', 'new-tab', ...words], START_LIMIT_MS);
  if (outcome !== 'ok') throw new Error('Could not open Windows Terminal. Is it installed?');
}
