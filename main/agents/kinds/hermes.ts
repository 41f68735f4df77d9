import type { Definition } from '../definition';
import { asking, AT_PROMPT, atEnd, PERMISSION, r, USUAL_INPUTS } from './common';

export const hermes: Definition = {
  id: 'hermes',
  label: 'Hermes Agent',
  verification: { level: 'screens' },
  process: {
    names: ['hermes', 'hermes-agent'],
    packages: ['hermes-agent', 'hermes_cli.main'],
    notAgent: 'gateway|acp$|cron \\w+|mcp serve',
    chores:
      'auth|config|doctor|login|logout|logs|mcp|model|setup|skills|status|tools|uninstall|update|version|sessions (?:delete|export|list|prune|rename|stats)',
  },
  detectors: [
    {
      layout: { inputs: USUAL_INPUTS, dialogSign: '.*(?:Allow once|to select)' },
      rules: [
        asking('permission', PERMISSION, r`^\W*(?:\d\. )?Allow once`, 10),
        asking('password', { reason: 'Input' }, 'sudo password', 8),
        {
          id: 'title-action',
          state: 'blocked',
          region: 'title',
          pattern: '^⚠',
          reason: 'Confirmation',
        },
        { id: 'title-working', state: 'working', region: 'title', pattern: '^⏳' },
        {
          id: 'interrupt-hint',
          state: 'working',
          region: 'screen',
          pattern: atEnd('msg=interrupt', 2),
        },
        AT_PROMPT,
        { id: 'title-idle', state: 'idle', region: 'title', pattern: '^✓' },
      ],
    },
  ],
  controls: { bypass: ['--yolo'] },
};
