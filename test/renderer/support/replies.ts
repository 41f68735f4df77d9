// What the main process would reply, for one agent and one day.
import { LAUNCH_STEPS } from '../../../main/model/launch';
import { ago } from './views';

export const DETAILS = {
  version: 1,
  id: 'migrate',
  kind: 'codex',
  conversation: 'c1',
  directory: '/home/dev/git/api',
  source: '/home/dev/.codex/sessions/c1.jsonl',
  missing: null,
  title: 'Move the orders table to the new schema',
  model: 'gpt-5-codex',
  tokens: { input: 1_284_300, cached: 1_100_000, output: 18_420 },
  messageCount: 46,
  startedAt: ago(4000),
  durationMs: 3_900_000,
  files: [
    { path: 'db/migrations/0042_orders.sql', additions: 58, deletions: 0 },
    { path: 'src/orders/repository.ts', additions: 31, deletions: 17 },
  ],
  todos: [
    { text: 'Write the migration', status: 'completed' },
    { text: 'Run the tests', status: 'in_progress' },
    { text: 'Update the changelog', status: 'pending' },
  ],
  messages: [
    { role: 'user', at: ago(4000), preview: 'Move the orders table to the new schema.' },
    { role: 'assistant', at: ago(3900), preview: 'I will start with the <b>migration</b>.' },
    { role: 'tool', at: null, preview: 'npm test' },
  ],
};

export const CHOICES = {
  kinds: [
    {
      id: 'claude',
      label: 'Claude Code',
      usualCommand: 'claude',
      bypassFlag: '--dangerously-skip-permissions',
    },
    { id: 'codex', label: 'Codex', usualCommand: 'codex', bypassFlag: '--yolo' },
    { id: 'pi', label: 'pi', usualCommand: 'pi', bypassFlag: null },
  ],
  projects: [
    { host: 'local', folder: '/home/dev/git/api' },
    { host: 'local', folder: '/home/dev/git/shop' },
    { host: 'buildbox', folder: '/home/dev/git/infra' },
  ],
};

/** A launch whose first steps have these statuses. */
export function launch(statuses: string[], changes = {}) {
  return {
    id: 'l1',
    status: 'running',
    steps: Object.keys(LAUNCH_STEPS).map((id, index) => ({
      id,
      status: statuses[index] ?? 'pending',
      detail: id === 'worktree' && statuses[index] ? '~/git/api-fix-login' : null,
    })),
    task: 'Fix the login',
    branch: 'fix/login',
    worktree: null,
    session: null,
    agent: null,
    message: null,
    lines: [],
    ...changes,
  };
}

const at = (time: string) => `2026-03-02T${time}:00.000Z`;

/** Each spell is `[state, from, to]`, with times such as `09:30`. */
export function lane(name: string, spells: string[][], changes = {}) {
  const total = (wanted) =>
    spells
      .filter(([state]) => state === wanted)
      .reduce((sum, [, from, to]) => sum + Date.parse(at(to)) - Date.parse(at(from)), 0);
  return {
    id: name,
    kind: 'claude',
    name,
    host: 'local',
    project: '/home/dev/git/shop',
    child: false,
    spells: spells.map(([state, from, to]) => ({ state, from: at(from), to: at(to) })),
    workingMs: total('working'),
    blockedMs: total('blocked'),
    ...changes,
  };
}

export function timeline(lanes, changes = {}) {
  const sum = (key) => lanes.reduce((total, each) => total + each[key], 0);
  return {
    version: 1,
    from: at('00:00'),
    to: '2026-03-03T00:00:00.000Z',
    now: at('23:00'),
    recording: true,
    lanes,
    workingMs: sum('workingMs'),
    waitingMs: sum('blockedMs'),
    ...changes,
  };
}

export const HOOKS = [
  { kind: 'claude', file: '/home/dev/.claude/settings.json', installed: false, fault: null },
  { kind: 'codex', file: '/home/dev/.codex/hooks.json', installed: true, fault: null },
];

export const HOOK_CHANGE = {
  kind: 'claude',
  action: 'install',
  file: HOOKS[0].file,
  diff: [
    { change: 'same', text: '{' },
    { change: 'added', text: '  "hooks": { "Stop": [] },' },
    { change: 'gap', text: '' },
  ],
  basis: 'abc',
  note: null,
};
