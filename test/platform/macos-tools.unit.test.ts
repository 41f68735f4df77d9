// The columns are as Apple's adv_cmds prints them (ps/print.c): `comm` is the whole first argument,
// `args` joins them by spaces, `lstart` is padded, and a process that cannot be read is "(name)".
import { expect, it } from 'vitest';
import { identify } from '../../main/agents';
import { parsePs } from '../../main/platform/posix/ps-table';
import { KINDS } from '../agents/corpus';

function listed(...argv: string[]) {
  const rows = [
    '  812   700 Ss   Mon Jan  7 09:59:58 2030     -zsh',
    `41907   812 S+   Mon Jan  7 10:00:00 2030     ${argv.join(' ')}`,
    '41950 41907 ?E+  Mon Jan  7 10:00:01 2030     (git)',
    '41951 41907 Z+   Mon Jan  7 10:00:01 2030     <defunct>',
  ];
  const names = ['  812   501 -zsh', `41907   501 ${argv[0]}`, '41950   501 (git)'];
  return parsePs(rows.join('\n'), names.join('\n'));
}

const CURSOR = '/Users/dev/.local/share/cursor-agent/versions/2026.07.23-e383d2b/index.js';
const AGENT = '/Users/dev/.local/bin/agent';
const NODE = '/Users/dev/Library/Application Support/fnm/node-versions/v22.1.0/installation/bin';

it.each([
  [[AGENT, '--use-system-ca', CURSOR], 'cursor'],
  [['agent', CURSOR, 'fix', 'it'], 'cursor'],
  [[AGENT, '--use-system-ca', CURSOR, 'login'], null],
  [[AGENT, '/opt/monitoring/index.js'], null],
  [['less', CURSOR], null],
  [['node', `${NODE}/gemini`], 'gemini'],
  [[`${NODE}/node`, '--max-old-space-size=8192', `${NODE}/gemini`], 'gemini'],
  [['/Volumes/My Big Disk/bin/node', '/Volumes/My Big Disk/npm/bin/codex'], 'codex'],
  [['node', '/usr/local/bin/gemini', 'Docs/read.md'], 'gemini'],
])('splits %j as it was given, and takes it for %s', (argv, kind) => {
  const table = listed(...argv);
  expect(table.details(41907).argv).toEqual(argv);
  expect(identify(table.tree(812), KINDS)?.kind.id ?? null).toBe(kind);
});

it('keeps a process that is exiting, and leaves out one that has exited', () => {
  expect(listed('claude').tree(41907)).toMatchObject({
    started: 'Mon Jan  7 10:00:00 2030',
    foreground: true,
    children: [{ pid: 41950 }],
  });
});
