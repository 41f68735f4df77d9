import type { Change, Settings } from './setup';

const config = (...lines: string[]): Change => ({
  files: { '.codex/config.toml': lines.join('\n') },
});

const CHANGES: Record<string, Change> = {
  still: config('tui.animations = false'),
  untitled: config('tui.terminal_title = []'),
  inline: { flags: '--no-alt-screen' },
  raw: config('tui.raw_output_mode = true'),
  vim: { ...config('tui.vim_mode_default = true'), script: () => ({ interrupt: ['C-c'] }) },
  status: {
    ...config('tui.status_line = ["git-branch", "context-remaining", "current-dir"]'),
    script: () => ({ ready: 'Ask Codex' }),
  },
  bare: {
    ...config('tui.status_line = []'),
    excludes: 'status',
    script: () => ({ ready: 'Ask Codex' }),
  },
  narrow: config('tui.max_conversation_width = 60', 'tui.collapse_turn_details = false'),
  unbound: {
    ...config('tui.keymap.chat.interrupt_turn = []'),
    excludes: 'keys',
    lacks: ['interrupt'],
  },
  titled: {
    ...config('tui.terminal_title = ["project", "status", "model"]'),
    excludes: 'untitled',
  },
  effort: { ...config('model_reasoning_effort = "xhigh"'), script: () => ({ ready: 'Ask Codex' }) },
  quiet: config('tui.show_tooltips = false', 'hide_agent_reasoning = true'),
  colourless: { env: { NO_COLOR: '1' } },
  keys: {
    ...config(
      'tui.keymap.chat.interrupt_turn = "f12"',
      'tui.keymap.list.accept = ["f9", "enter"]',
      'tui.keymap.list.cancel = "f10"',
    ),
    script: () => ({ interrupt: ['F12'] }),
  },
};

const LISTED: Settings['listed'] = {
  'still+untitled': ['retry', 'error'],
  'keys+untitled': ['write', 'plan'],
  'inline+status': ['write', 'resume'],
  'raw+untitled': ['error'],
  'vim+bare': ['resume'],
  'keys+still+vim+titled': [],
  'narrow+unbound+untitled': ['write'],
  'raw+still+inline+titled': ['retry'],
};

export const CODEX: Settings = {
  kind: 'codex',
  changes: CHANGES,
  lacks: ['question'],
  listed: LISTED,
};
