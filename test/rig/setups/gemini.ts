import { setupsOf, type Change } from './setup';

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
    script: () => ({ ready: 'for NORMAL mode' }),
  },
  reader: { flags: '--screen-reader' },
  buffer: ui({ terminalBuffer: true }),
  thoughts: ui({ showStatusInTitle: true, errorVerbosity: 'full', showMemoryUsage: true }),
};

export const GEMINI_SETUPS = setupsOf('gemini', CHANGES, {
  'still+untitled': ['retry'],
  'bare+plain': [],
  'bare+still+vim+untitled': [],
  'alternate+untitled': ['write', 'error'],
  'witty+vim': [],
  'reader+untitled': ['write', 'error', 'interrupt', 'retry'],
  'buffer+thoughts': ['question'],
  'alternate+still+witty+untitled': ['error'],
});
