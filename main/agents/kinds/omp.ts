import type { Definition } from '../definition';
import {
  ANY_CHOICE,
  asking,
  AT_PROMPT,
  BRAILLE,
  chores,
  failing,
  headless,
  PERMISSION,
  r,
} from './common';

export const omp: Definition = {
  id: 'omp',
  label: 'oh-my-pi',
  verification: { level: 'screens' },
  process: {
    names: ['omp'],
    packages: ['@oh-my-pi/pi-coding-agent'],
    notAgent: '--mode rpc|acp$',
    chores: chores('config|plugin|setup|stats|update'),
  },
  detectors: [
    {
      layout: {
        inputs: [{ top: '╭─', prompt: '', bottom: '╰─ ', footerLines: 14 }],
        dialogSign: '.*[Ee]sc cancel',
        spinner: ` *${BRAILLE} `,
      },
      rules: [
        asking('permission', PERMISSION, '^ *Allow tool: '),
        asking('question', ANY_CHOICE, r`Enter (?:select|toggle|submit)\b.*Esc cancel`, 1),
        {
          id: 'spinner',
          state: 'working',
          region: 'status',
          pattern: r`^ *${BRAILLE} (?:Working…|(?<summary>.*?)) [⟦⟨]esc`,
        },
        failing('', 'Error: (?:No model|\\d{3} )'),
        AT_PROMPT,
        headless('-p|--print'),
      ],
      signature: [{ region: 'input', pattern: '^╭── π +>' }],
    },
  ],
  controls: { bypass: ['--auto-approve'] },
};
