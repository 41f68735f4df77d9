import type { Definition } from '../definition';
import {
  ANY_CHOICE,
  asking,
  AT_PROMPT,
  atEnd,
  BRAILLE,
  HAS_INPUT,
  headless,
  PERMISSION,
  r,
} from './common';

export const kiro: Definition = {
  id: 'kiro',
  label: 'Kiro CLI',
  verification: { level: 'screens' },
  process: {
    names: ['kiro-cli', 'kiro-cli-chat', 'kiro'],
    notAgent: 'acp$|mcp \\w+',
    chores:
      'agent|diagnostic|doctor|help|init|inline|integrations|issue|login|logout|mcp|profile|settings|setup|theme|update|user|version|whoami',
  },
  detectors: [
    {
      layout: {
        inputs: [
          {
            prompt: r`(?:\[[\w.-]+\] ?(?:\d+% )?(?:λ )?!?>|!?>$|[ >›]*[Aa]sk a question,? or describe)`,
            footerLines: 2,
          },
        ],
        dialogSign: '.*to (?:select|navigate)',
        spinner: `${BRAILLE} `,
      },
      rules: [
        {
          id: 'older-permission',
          state: 'blocked',
          region: 'status',
          pattern: r`^(?<question>Allow this action\?)|\[y/n/t\]:$`,
          and: [HAS_INPUT],
          ...PERMISSION,
        },
        asking(
          'permission',
          PERMISSION,
          r`requires approval|Yes, single permission|Always deny|Approve all pending`,
        ),
        asking('choice', ANY_CHOICE, r`↵ to select|to navigate.* to submit`, 1),
        {
          id: 'status-line',
          state: 'working',
          region: 'hints',
          pattern: atEnd(r`^[ >›]*(?:Kiro is working|${BRAILLE} \w)`, 3),
        },
        {
          id: 'error',
          state: 'error',
          region: 'status',
          pattern: '^(?<reason>(?:Kiro|Amazon Q) is having trouble.*)',
        },
        AT_PROMPT,
        headless('--no-interactive'),
      ],
      signature: [
        {
          region: 'last-line',
          pattern: '^ ?(?:Kiro is working|Ask a question or describe a task)',
        },
      ],
    },
  ],
  controls: { command: 'kiro-cli chat', bypass: ['--trust-all-tools'] },
};
