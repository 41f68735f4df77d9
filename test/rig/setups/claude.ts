import type { Change, Settings } from './setup';

const settings = (values: object): Change => ({ files: { '.claude/settings.json': values } });

const saying = (systemMessage: string) => [
  { hooks: [{ type: 'command', command: `echo '${JSON.stringify({ systemMessage })}'` }] },
];

const CHANGES: Record<string, Change> = {
  named: { flags: '-n cart-fix' },
  'long-name': {
    flags: `-n 'Fix the rounding of the cart total, and then of every invoice line'`,
    excludes: 'named',
  },
  focus: settings({ viewMode: 'focus' }),
  stamps: settings({ showMessageTimestamps: true, maxProseWidth: 50 }),
  inline: { env: { CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN: '1' } },
  untitled: { env: { CLAUDE_CODE_DISABLE_TERMINAL_TITLE: '1' } },
  verbose: { flags: '--verbose' },
  // Escape only leaves insert mode.
  vim: { ...settings({ editorMode: 'vim' }), script: () => ({ interrupt: ['C-c'] }) },
  // It shows a reply only once that is whole.
  still: { ...settings({ prefersReducedMotion: true }), lacks: ['interrupt', 'decoys'] },
  terse: settings({ showTurnDuration: false, spinnerTipsEnabled: false }),
  verbs: settings({ spinnerVerbs: { mode: 'replace', verbs: ['🍳 on it, chef (really)'] } }),
  status: settings({
    statusLine: {
      type: 'command',
      command: String.raw`printf '● shop main\n❯ 12%% of context\n──────────\n✻ $0.42\n'`,
    },
  }),
  effort: { flags: '--effort max --model sonnet' },
  debug: { flags: '--debug' },
  ansi: { files: { '.claude.json': { theme: 'light-ansi' } }, env: { NO_COLOR: '1' } },
  notices: settings({
    companyAnnouncements: ['Deploys are frozen. Do you need one? Ask first.'],
    spinnerTipsOverride: { excludeDefault: true, tips: ['Run the linter before you push'] },
  }),
  hooks: settings({
    hooks: { UserPromptSubmit: saying('Notes loaded'), Stop: saying('Formatted 2 files') },
  }),
  keys: {
    files: {
      '.claude/keybindings.json': {
        bindings: [
          { context: 'Chat', bindings: { escape: null, 'ctrl+q': 'chat:cancel' } },
          { context: 'Confirmation', bindings: { escape: null, 'ctrl+q': 'confirm:no' } },
        ],
      },
    },
    script: () => ({ interrupt: ['C-q'] }),
  },
  // Its dialogs are answered by typing a line.
  reader: {
    flags: '--ax-screen-reader',
    script: ({ startup, shell, dialogs, plan }) => ({
      startup: startup?.map((dialog) => ({ ...dialog, keys: ['y', 'Enter'] })),
      shell: { ...shell, asks: { shows: '1. Yes', keys: ['1', 'Enter'] } },
      dialogs: dialogs?.map((dialog) => ({ ...dialog, shows: '3. ', keys: ['1', 'Enter'] })),
      plan: plan && { ...plan, keys: ['2', 'Enter'] },
    }),
  },
};

const LISTED: Settings['listed'] = {
  'named+inline': ['question', 'plan'],
  'status+untitled': ['error'],
  'still+untitled': ['retry'],
  'keys+untitled': ['question'],
  'verbs+vim': [],
  'terse+verbose': [],
  'inline+status+keys+verbs': [],
  'long-name+still+vim': ['write'],
  'focus+stamps+untitled': ['error'],
  'reader+named+status': [],
  reader: ['write', 'question', 'retry', 'error', 'interrupt', 'plan'],
};

export const CLAUDE: Settings = { kind: 'claude', changes: CHANGES, listed: LISTED };
