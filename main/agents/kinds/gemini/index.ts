import type { Definition } from '../../definition';
import { chores } from '../common';
import { geminiCommandLine } from './command-line';
import { geminiControls } from './controls';
import { geminiScreen } from './screen';
import { SETTINGS_VARIABLES } from './variables';

export const gemini: Definition = {
  id: 'gemini',
  label: 'Gemini CLI',
  verification: { level: 'live', version: '0.72.0' },
  process: {
    names: ['gemini'],
    packages: ['@google/gemini-cli'],
    notAgent: '--list-(?:extensions|models|sessions)|--delete-session',
    chores: chores('extensions?|gemma|hooks?|mcp|models|skills?'),
  },
  detectors: [geminiScreen],
  controls: geminiControls,
  commandLine: geminiCommandLine,
  variables: {
    safe: ['GEMINI_CLI_HOME', 'GEMINI_MODEL', ...SETTINGS_VARIABLES],
    own: /^(?:GEMINI|GOOGLE)_/,
  },
  requestHook: 'Notification',
  loadRecords: async () => (await import('./records')).geminiRecords,
};
