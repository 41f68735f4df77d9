import { expect, it } from 'vitest';
import { identify, resolveKinds } from '../../main/agents';
import { codexRoles } from '../../main/agents/kinds/codex/roles';
import { outerProgramOf } from '../../main/agents/process/outer-program';
import { showsJob } from '../../main/agents/process/roles';
import { parsePs } from '../../main/platform/posix/ps-table';

/** Each program is the parent of the next, and the last is in the foreground. */
function chain(...programs: string[]) {
  const flags = (index: number) => (index === programs.length - 1 ? 'S+' : 'S');
  const start = 'Mon Jan 5 10:00:00 2026';
  const rows = programs.map((path, at) => `${at + 2} ${at + 1} ${flags(at)} ${start} ${path}`);
  const names = programs.map((path, at) => `${at + 2} 501 ${path}`);
  return parsePs(rows.join('\n'), names.join('\n'));
}

const HELPER =
  '/Applications/Visual Studio Code.app/Contents/Frameworks/Code Helper.app/Contents/MacOS/Code Helper';

it.each([
  [['/usr/bin/kitty', 'zsh', '/usr/bin/nvim', 'zsh'], 'neovim', null],
  [['/usr/bin/nvim', 'zsh', '/usr/bin/xterm', 'zsh'], 'terminal', null],
  [['/usr/share/code/code', 'bash', '/usr/bin/zellij', 'bash'], 'zellij', null],
  [[HELPER, '/bin/zsh'], 'editor', 'code'],
  [['/home/dev/.vscode-server/bin/1/node', 'bash'], 'editor', null],
  [['/usr/libexec/gnome-terminal-server', 'bash'], 'terminal', null],
])('takes the nearest of %j for the place', (above, type, opener) => {
  const scan = chain(...above, 'claude');
  expect(outerProgramOf(scan, above.length + 2)).toMatchObject({ type, opener });
});

it('does not take an agent in a terminal that a pane started for the agent of that pane', () => {
  const kinds = resolveKinds({});
  expect(identify(chain('bash', '/usr/bin/xterm', 'claude').tree(2), kinds)).toBeNull();
  expect(identify(chain('bash', '/usr/bin/script', 'claude').tree(2), kinds)?.kind.id).toBe(
    'claude',
  );
});

it.each([
  ['Fix totals', '', true],
  ['✳ Fix totals', '', true],
  ['devbox', '──── Fix totals ─\n❯\n──────', true],
  ['1 awaiting input · claude agents', '❯ ✻ Fix totals  approve Bash\n──────\n❯\n──────', false],
  ['Do not Fix totals', '──── Do not Fix totals ─', false],
])('tells from the title %j and its screen whether a viewer shows a job', (title, text, shows) => {
  const job = { id: 'e772a2df', name: 'Fix totals', cwd: null, isAttached: true };
  expect(showsJob({ title, text }, job)).toBe(shows);
});

it.each([
  ['app-server', true],
  ['-c a=b app-server --analytics-default-enabled -c c=d', true],
  ['app-server --listen stdio://', true],
  ['app-server --listen=unix://', false],
  ['app-server --managed-daemon', false],
  ['app-server daemon pid-update-loop', false],
  ['-C app-server', false],
  ['exec fix the app-server', false],
])('tells whether `codex %s` is the server of a panel', (line, isPiped) => {
  expect(codexRoles.isPiped(line.split(' '))).toBe(isPiped);
});
