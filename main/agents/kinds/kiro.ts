import type { Definition } from '../definition';
import { asking, AT_PROMPT, BRAILLE, HAS_INPUT, headless, r } from './common';

export const kiro: Definition = {
  id: 'kiro',
  label: 'Kiro CLI',
  verification: { level: 'screens' },
  process: { names: ['kiro-cli', 'kiro-cli-chat', 'kiro'], notAgent: 'acp$|mcp \\w+' },
  detectors: [
    {
      layout: {
        inputs: [
          {
            prompt: r`(?:\[[\w.-]+\] ?(?:\d+% )?(?:λ )?!?>|!?>$| ?[Aa]sk a question,? or describe)`,
            footerLines: 1,
          },
        ],
        dialogSign: '.*↵ to select',
        spinner: `${BRAILLE} `,
      },
      rules: [
        {
          id: 'older-permission',
          state: 'blocked',
          region: 'status',
          pattern: r`^(?<question>Allow this action\?)|\[y/n/t\]:$`,
          and: [HAS_INPUT],
          reason: 'Permission',
        },
        asking('permission', 'Permission', 'requires approval'),
        asking('choice', 'Confirmation', '↵ to select', 1),
        {
          id: 'status-line',
          state: 'working',
          region: 'last-line',
          pattern: r`^ *(?:Kiro is working|${BRAILLE} \w)`,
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
};
