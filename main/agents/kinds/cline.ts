import type { Definition } from '../definition';
import { asking, AT_PROMPT, BRAILLE, busy, r, USUAL_INPUTS } from './common';

export const cline: Definition = {
  id: 'cline',
  label: 'Cline',
  verification: { level: 'docs' },
  process: { names: ['cline'], notAgent: 'hub|auth' },
  detectors: [
    {
      layout: { inputs: USUAL_INPUTS, dialogSign: '.*(?:Let Cline use this tool|Approve tool)' },
      rules: [
        asking(
          'permission',
          'Permission',
          r`Let Cline use this tool|Execute command\?|Approve tool`,
        ),
        ...busy(r`^ *${BRAILLE} |esc to (?:interrupt|cancel)`),
        AT_PROMPT,
      ],
    },
  ],
};
