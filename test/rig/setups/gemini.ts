import type { Change, Settings } from './setup';

const settings = (values: object): Change => ({ files: { '.gemini/settings.json': values } });
const ui = (values: object): Change => settings({ ui: values });

const CHANGES: Record<string, Change> = {
  untitled: ui({ hideWindowTitle: true }),
  still: ui({ showSpinner: false }),
  bare: ui({
    hideFooter: true,
    hideBanner: true,
    hideTips: true,
    hideContextSummary: true,
    showShortcutsHint: false,
  }),
  alternate: ui({ useAlternateBuffer: true }),
  plain: ui({ useBackgroundColor: false }),
  witty: ui({ loadingPhrases: 'all', inlineThinkingMode: 'full', showModelInfoInChat: true }),
  vim: {
    ...settings({ general: { vimMode: true } }),
    script: () => ({ ready: 'for NORMAL mode', interrupt: ['C-c'] }),
  },
  // Its questions show no options.
  reader: { flags: '--screen-reader', lacks: ['question'] },
  buffer: ui({ terminalBuffer: true }),
  footer: ui({ footer: { items: ['git-branch', 'context-used'], showLabels: false } }),
  anonymous: ui({ showUserIdentity: false, showCompatibilityWarnings: false }),
  'fixed-title': ui({ dynamicWindowTitle: false }),
  'no-pty': settings({ tools: { shell: { enableInteractiveShell: false } } }),
  colourless: { env: { NO_COLOR: '1' } },
  thoughts: {
    ...ui({ showStatusInTitle: true, errorVerbosity: 'full', showMemoryUsage: true }),
    script: ({ retry }) => ({ retry: retry && { ...retry, shows: 'Trying to reach' } }),
  },
};

const LISTED: Settings['listed'] = {
  'still+untitled': ['retry'],
  'bare+plain': [],
  'bare+still+vim+untitled': [],
  'alternate+untitled': ['write', 'error'],
  'witty+vim': ['resume'],
  'reader+untitled': ['write', 'error', 'interrupt', 'retry'],
  'buffer+thoughts': ['question'],
  'alternate+still+witty+untitled': ['error'],
};

export const GEMINI: Settings = { kind: 'gemini', changes: CHANGES, listed: LISTED };
