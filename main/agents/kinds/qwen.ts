import type { Definition } from '../definition';
import {
  asking,
  AT_PROMPT,
  boxedInput,
  BRAILLE,
  CHOSEN_OPTION,
  failing,
  HAS_INPUT,
  headless,
  r,
  ruledInput,
} from './common';

const STATUS = r`(?:.*\((?:[\d.]+[hms] ?)+ · .*esc to cancel\)| *${BRAILLE} )`;

export const qwen: Definition = {
  id: 'qwen',
  label: 'Qwen Code',
  verification: { level: 'screens' },
  process: {
    names: ['qwen'],
    packages: ['@qwen-code/qwen-code'],
    notAgent: 'serve$|mcp (?:add|list|remove)',
  },
  detectors: [
    {
      layout: {
        inputs: [ruledInput(' ?[>*!](?: |$)', 14), boxedInput('[>*!] ', 14)],
        dialogSign: CHOSEN_OPTION,
        entry: r` {0,2}(?:[>✦✕ℹ◆]|●(?! +\d+\. )) |${STATUS}`,
        request: ' *> ',
        reply: ' *[✦●◆] ',
        spinner: STATUS,
      },
      rules: [
        asking(
          'permission',
          'Permission',
          r`^\W*1\. Yes, allow once|Waiting for user confirmation\.\.\.`,
          8,
        ),
        asking('trust', 'Start-up', r`Do you trust this folder\?`, 16),
        {
          id: 'title-action',
          state: 'blocked',
          region: 'title',
          pattern: '^✳',
          unless: [HAS_INPUT],
          reason: 'Confirmation',
        },
        { id: 'spinner', state: 'working', region: 'entry', pattern: r`\A${STATUS}` },
        { id: 'title-working', state: 'working', region: 'title', pattern: '^◐' },
        failing(r`✕ \[API Error`),
        AT_PROMPT,
        headless('-p|--prompt'),
      ],
      signature: [{ region: 'footer', pattern: r`\bqwen\d` }],
      version: { region: 'screen', pattern: r`Qwen Code \(v(\d+\.\d+\.\d+)` },
    },
  ],
};
