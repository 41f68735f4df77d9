import type { Change, Settings } from './setup';

const tui = (values: object): Change => ({ files: { '.config/opencode/tui.json': values } });
/** What the command palette's switches store. */
const toggles = (values: object): Change => ({
  files: { '.local/state/opencode/kv.json': values },
});

const CHANGES: Record<string, Change> = {
  mini: {
    flags: '--mini',
    lacks: ['retry', 'plan'],
    script: () => ({
      ready: 'Ask anything',
      deny: { keys: ['Escape', { shows: 'Reject permission' }, 'Enter'], endsTurn: true },
    }),
  },
  untitled: { env: { OPENCODE_DISABLE_TERMINAL_TITLE: '1' } },
  still: toggles({ animations_enabled: false }),
  details: toggles({ timestamps: 'show', scrollbar_visible: true }),
  theme: tui({ theme: 'system', diff_style: 'stacked' }),
  unbound: {
    ...tui({ keybinds: { session_interrupt: 'none', command_list: 'none' } }),
    excludes: 'keys',
    lacks: ['interrupt'],
  },
  terse: toggles({
    tool_details_visibility: false,
    assistant_metadata_visibility: false,
    sidebar: 'hide',
    tips_hidden: true,
  }),
  agent: {
    flags: '--agent code-review',
    files: {
      '.config/opencode/opencode.json': {
        agent: { 'code-review': { mode: 'primary', permission: { question: 'allow' } } },
      },
    },
    lacks: ['plan'],
    script: () => ({ ready: 'Ask anything' }),
  },
  keys: {
    ...tui({ keybinds: { session_interrupt: 'f12', command_list: 'f2' } }),
    script: () => ({ interrupt: ['F12', { shows: 'again' }, 'F12'] }),
  },
};

const LISTED: Settings['listed'] = {
  mini: ['interrupt', 'deny', 'write', 'resize', 'error'],
  'still+keys': ['retry'],
  'details+untitled': ['error'],
  theme: ['write'],
  'mini+unbound': [],
  'mini+keys+still': ['question'],
  'unbound+still+details': ['question'],
};

export const OPENCODE: Settings = { kind: 'opencode', changes: CHANGES, listed: LISTED };
