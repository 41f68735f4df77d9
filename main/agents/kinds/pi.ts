import type { Definition } from '../definition';
import { asking, AT_PROMPT, BRAILLE, failing, headless, r, RULE_LINE } from './common';

export const pi: Definition = {
  id: 'pi',
  label: 'pi',
  verification: { level: 'screens' },
  process: {
    names: ['pi'],
    packages: ['@earendil-works/pi-coding-agent', '@mariozechner/pi-coding-agent'],
    notAgent: '--mode rpc',
  },
  detectors: [
    {
      layout: {
        inputs: [
          { top: RULE_LINE, prompt: '', bottom: r`(?<!↑↓ navigate.*\n(?:.+\n)?\n*)${RULE_LINE}` },
          { top: '╭─+ π', prompt: '', bottom: '╰─' },
        ],
        dialogSign: '.*↑↓ navigate',
        dialogTop: '─{3}(?=[^]*↑↓ navigate)',
        spinner: ` *${BRAILLE} `,
      },
      rules: [
        asking('extension-dialog', 'Confirmation', '^ *↑↓ navigate +enter select', 8),
        { id: 'retry', state: 'retrying', region: 'status', pattern: r`^ *${BRAILLE} Retrying` },
        {
          id: 'spinner',
          state: 'working',
          region: 'status',
          pattern: r`^ *(?:${BRAILLE} \S|Working\.\.\.)`,
        },
        failing('Error: '),
        {
          id: 'interrupted',
          state: 'idle',
          region: 'status',
          pattern: '^ *(?:Operation|Command) aborted',
          interrupted: true,
        },
        AT_PROMPT,
        headless('-p|--print'),
      ],
      signature: [{ region: 'footer', pattern: r`%/[\d.]+[kM] \(auto\)` }],
    },
  ],
};
