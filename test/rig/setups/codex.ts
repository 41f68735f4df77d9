import { setupsOf, type Change } from './setup';

const config = (...lines: string[]): Change => ({
  files: { '.codex/config.toml': lines.join('\n') },
});

const CHANGES: Record<string, Change> = {
  still: config('tui.animations = false'),
  untitled: config('tui.terminal_title = []'),
  inline: { flags: '--no-alt-screen' },
  raw: config('tui.raw_output_mode = true'),
  vim: config('tui.vim_mode_default = true'),
  status: {
    ...config('tui.status_line = ["git-branch", "context-remaining", "current-dir"]'),
    script: () => ({ ready: 'Ask Codex' }),
  },
  bare: { ...config('tui.status_line = []'), script: () => ({ ready: 'Ask Codex' }) },
  narrow: config('tui.max_conversation_width = 60', 'tui.collapse_turn_details = false'),
  unbound: config('tui.keymap.chat.interrupt_turn = []'),
  titled: config('tui.terminal_title = ["project", "status", "model"]'),
  keys: {
    ...config(
      'tui.keymap.chat.interrupt_turn = "f12"',
      'tui.keymap.list.accept = ["f9", "enter"]',
      'tui.keymap.list.cancel = "f10"',
    ),
    script: () => ({ interrupt: ['F12'] }),
  },
};

export const CODEX_SETUPS = setupsOf('codex', CHANGES, {
  'still+untitled': ['retry', 'error'],
  'keys+untitled': ['write', 'plan'],
  'inline+status': ['write'],
  'raw+untitled': ['error'],
  'vim+bare': [],
  'keys+still+vim+titled': [],
  'narrow+unbound+untitled': ['write'],
  'raw+still+inline+titled': ['retry'],
});
