import type { Definition } from '../definition';
import { asking, AT_PROMPT, busy, chores, headless, PERMISSION, r, USUAL_INPUTS } from './common';

export const devin: Definition = {
  id: 'devin',
  label: 'Devin CLI',
  verification: { level: 'docs' },
  process: {
    names: ['devin', 'devin-cli'],
    notAgent: 'acp$',
    chores: chores('auth|help|mcp|rules|setup|skills|uninstall|update|version'),
  },
  detectors: [
    {
      layout: { inputs: USUAL_INPUTS, dialogSign: '.*(?:Approve once|Yes, trust)' },
      rules: [
        asking('permission', PERMISSION, 'Approve once'),
        asking('trust', { reason: 'Start-up' }, r`Do you trust the authors of this directory\?`),
        {
          id: 'busy-placeholder',
          state: 'working',
          region: 'input',
          pattern: '❭ Guide Devin while it works',
        },
        ...busy(r`^\W*Running tools`),
        AT_PROMPT,
        headless('-p|--print'),
      ],
    },
  ],
  controls: { bypass: ['--permission-mode bypass'] },
};
