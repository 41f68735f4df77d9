import type { Definition } from '../definition';
import { AT_PROMPT, atEnd, PERMISSION, r } from './common';

export const goose: Definition = {
  id: 'goose',
  label: 'goose',
  verification: { level: 'screens' },
  process: {
    names: ['goose'],
    notAgent: 'mcp|acp|serve|web|up|down|status|create|redo|reset|postgres|mysql|sqlite3',
    chores:
      'completion|configure|help|info|recipe|schedule|update|version|session (?:diagnostics|export|list|remove)',
  },
  detectors: [
    {
      layout: {
        inputs: [{ prompt: r`(?:\( O\)>|🪿)`, footerLines: 0 }],
        dialogTop: '◆ ',
        spinner: '[◐◓◑◒] ',
      },
      rules: [
        {
          id: 'permission',
          state: 'blocked',
          region: 'dialog',
          pattern: atEnd(r`^◆ +(?<question>.*would like to call the above tool.*)`, 8),
          ...PERMISSION,
        },
        AT_PROMPT,
        // It prints as a plain command does, and shows its prompt whenever it is free.
        { id: 'output', state: 'working', region: 'last-line', pattern: r`\S` },
      ],
      signature: [{ region: 'input', pattern: r`^\( O\)>` }],
    },
  ],
  controls: { command: 'goose session' },
};
