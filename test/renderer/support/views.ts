import { NO_CONTEXT } from '../../../main/model/actions';
import { EMPTY_BOARD, type Agent, type Board } from '../../../main/model/board';
import type { KindSummary } from '../../../main/model/definition';
import type { View } from '../../../main/model/ipc';
import { optionsOf } from '../../../main/model/options';
import { DEFAULT_SETTINGS } from '../../../main/model/settings';

export const ago = (seconds: number) => new Date(Date.now() - seconds * 1000).toISOString();

/** `agent('shop/checkout')` has the id and the name `checkout`, in the project `shop`. */
export function agent(path: string, changes: Partial<Agent> = {}): Agent {
  const [project, name] = path.split('/');
  return {
    ...NO_CONTEXT,
    label: null,
    title: null,
    repository: null,
    branch: null,
    headless: false,
    child: false,
    subagents: 0,
    closedAt: null,
    resumable: false,
    interrupted: false,
    group: { name: project, path: `/home/dev/git/${project}` },
    id: name,
    kind: 'claude',
    state: 'idle',
    since: ago(300),
    name,
    host: 'local',
    muted: false,
    seen: false,
    snoozedUntil: null,
    reason: null,
    summary: null,
    activity: null,
    background: false,
    resetsAt: null,
    cwd: `/home/dev/git/${project}`,
    project: `/home/dev/git/${project}`,
    pid: 4242,
    conversation: null,
    lastPromptAt: null,
    parent: null,
    tmux: { socket: 'default', session: project, window: 1, pane: '%1', paneIndex: 0 },
    place: changes.headless ? 'none' : 'tmux',
    context: null,
    question: null,
    ...changes,
  };
}

export function question(text: string, ...options: string[]): Agent['question'] {
  return {
    id: 'q',
    type: 'permission',
    body: null,
    hasChannel: false,
    hasBoxes: false,
    text,
    complete: true,
    missing: null,
    options: optionsOf('permission', options),
  };
}

export function board(agents: Agent[], queue: string[] = [], changes: Partial<Board> = {}): Board {
  return { ...EMPTY_BOARD, agents, queue, ...changes };
}

export function kind(id: string, label: string, changes: Partial<KindSummary> = {}): KindSummary {
  return {
    id,
    label,
    builtIn: true,
    enabled: true,
    processNames: [id],
    detector: id,
    verification: { level: 'live', version: '2.1.0' },
    baseRules: [],
    ...changes,
  };
}

export function view(changes: Partial<View> = {}): View {
  return {
    board: EMPTY_BOARD,
    settings: DEFAULT_SETTINGS,
    settingsFile: '/home/dev/.config/panelight/settings.json',
    settingsFault: null,
    kinds: [
      kind('claude', 'Claude Code'),
      kind('codex', 'Codex', { verification: { level: 'screens' } }),
      kind('grok', 'Grok', { verification: { level: 'docs' } }),
    ],
    demo: false,
    platform: 'linux',
    homeDirectory: '/home/dev',
    version: '0.1.0',
    notice: null,
    ...changes,
  };
}

export const MORNING = [
  agent('api/auth', { kind: 'codex', state: 'error', reason: 'Usage limit reached' }),
  agent('api/migrate', {
    kind: 'codex',
    state: 'working',
    activity: 'executing',
    summary: 'Running the tests',
  }),
  agent('shop/checkout', {
    state: 'blocked',
    question: question('Run the database migration\nnpm run migrate', 'Yes', 'No'),
  }),
  agent('shop/docs', { seen: true, summary: 'Rewrote the café guide' }),
];
export const MORNING_QUEUE = ['checkout', 'auth'];
