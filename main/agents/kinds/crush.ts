import type { Definition } from '../definition';
import { AT_PROMPT, headless, PERMISSION, r } from './common';

export const crush: Definition = {
  id: 'crush',
  label: 'Crush',
  verification: { level: 'docs' },
  process: {
    names: ['crush'],
    packages: ['@charmland/crush'],
    notAgent: 'server|logs',
    chores: 'completion|dirs|help|login|logout|models|projects|schema|stats|update-providers',
  },
  detectors: [
    {
      layout: { inputs: [{ prompt: ' {1,3}(?:>|!)(?: |$)', footerLines: 8 }] },
      rules: [
        {
          id: 'permission',
          state: 'blocked',
          region: 'screen',
          pattern: r`│ +(?<question>Permission Required)[^]*(?<options>Allow +Allow for Session +Deny)`,
          ...PERMISSION,
        },
        {
          id: 'busy-placeholder',
          state: 'working',
          region: 'input',
          pattern: r`^ *[>!] +(?:Working!|Working\.\.\.|Thinking\.\.\.|Processing\.\.\.|Br+\.\.\.|Pr+\.\.\.)`,
        },
        {
          id: 'cancel-hint',
          state: 'working',
          region: 'footer',
          pattern: r`esc (?:press again to )?cancel`,
        },
        AT_PROMPT,
        headless('run'),
      ],
    },
  ],
  controls: { bypass: ['--yolo'] },
};
