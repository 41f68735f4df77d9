import { setupsOf, type Change } from './setup';

const tui = (values: object): Change => ({ files: { '.config/opencode/tui.json': values } });
/** What the command palette's switches store. */
const toggles = (values: object): Change => ({
  files: { '.local/state/opencode/kv.json': values },
});

const CHANGES: Record<string, Change> = {
  mini: { flags: '--mini', script: () => ({ ready: 'Ask anything' }) },
  untitled: { env: { OPENCODE_DISABLE_TERMINAL_TITLE: '1' } },
  still: toggles({ animations_enabled: false }),
  details: toggles({ timestamps: 'show', scrollbar_visible: true }),
  theme: tui({ theme: 'system', diff_style: 'stacked' }),
  unbound: tui({ keybinds: { session_interrupt: 'none', command_list: 'none' } }),
  keys: {
    ...tui({ keybinds: { session_interrupt: 'f12', command_list: 'f2' } }),
    script: () => ({ interrupt: ['F12', { shows: 'again' }, 'F12'] }),
  },
};

export const OPENCODE_SETUPS = setupsOf('opencode', CHANGES, {
  mini: ['interrupt', 'write', 'resize', 'error'],
  'still+keys': ['retry'],
  'details+untitled': ['error'],
  theme: ['write'],
  'mini+unbound': [],
  'mini+keys+still': ['question'],
  'unbound+still+details': ['question'],
});
