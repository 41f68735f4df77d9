import type { Definition } from '../definition';
import { asking, AT_PROMPT, BRAILLE, headless, PERMISSION, r } from './common';

export const amp: Definition = {
  id: 'amp',
  label: 'Amp',
  verification: { level: 'screens' },
  process: {
    names: ['amp', 'amp-local'],
    packages: ['@ampcode/cli', '@sourcegraph/amp'],
    chores:
      'doctor|help|login|logout|mcp|permissions|skills?|tools|update|usage|threads (?:archive|delete|list|ls|markdown|rename|search|share)',
  },
  detectors: [
    {
      layout: {
        inputs: [
          {
            top: '╭─',
            prompt: r`│(?! *(?:Run this command\?|Waiting for approval))`,
            bottom: '╰─',
            footerLines: 3,
          },
        ],
        dialogSign: r`.*(?:Approve \[|Allow All for)`,
      },
      rules: [
        {
          id: 'title-confirmation',
          state: 'blocked',
          region: 'title',
          pattern: '(?<question>Plugin confirmation needed)',
          ...PERMISSION,
        },
        asking('permission', PERMISSION, r`^\W*(?:Run this command\?|Waiting for approval)`),
        {
          id: 'approval-status',
          state: 'blocked',
          region: 'footer',
          pattern: '(?<question>Waiting for approval)',
          ...PERMISSION,
        },
        { id: 'cancel-hint', state: 'working', region: 'last-line', pattern: 'Esc to cancel' },
        { id: 'title-spinner', state: 'working', region: 'title', pattern: `^${BRAILLE} ` },
        AT_PROMPT,
        headless('-x|--execute'),
      ],
      signature: [{ region: 'title', pattern: ' - amp - ' }],
    },
  ],
  controls: { bypass: ['--dangerously-allow-all'] },
};
