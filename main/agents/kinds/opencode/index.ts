import type { Definition } from '../../definition';
import { opencodeCommandLine } from './command-line';
import { opencodeControls } from './controls';
import { opencodeScreen } from './screen';

export const opencode: Definition = {
  id: 'opencode',
  label: 'opencode',
  verification: { level: 'live', version: '1.19.5' },
  process: {
    names: ['opencode', 'opencode2'],
    packages: ['opencode-ai'],
    notAgent: 'serve|web|acp',
    chores:
      'agent|auth|completion|db|debug|export|github|import|mcp|models|plug(?:in)?|session|stats|uninstall|upgrade|providers',
  },
  detectors: [opencodeScreen],
  controls: opencodeControls,
  commandLine: opencodeCommandLine,
  variables: {
    safe: [
      ...['XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'XDG_STATE_HOME', 'OPENCODE_DB'],
      ...['OPENCODE_CONFIG', 'OPENCODE_CONFIG_DIR', 'OPENCODE_PERMISSION', 'OPENCODE_PURE'],
    ],
    switches: /^OPENCODE_(?:DISABLE_|EXPERIMENTAL)/,
    limits: /^OPENCODE_CONFIG_CONTENT$/,
    own: /^OPENCODE_/,
  },
  loadRecords: async () => (await import('./records')).opencodeRecords,
  loadMessageChannel: async () => (await import('./message-channel')).openMessageChannel,
};
