import type { Definition } from '../definition';
import {
  asking,
  AT_PROMPT,
  boxedInput,
  busy,
  CHOSEN_OPTION,
  failing,
  headless,
  r,
  ruledInput,
} from './common';

export const copilot: Definition = {
  id: 'copilot',
  label: 'Copilot CLI',
  verification: { level: 'screens' },
  process: {
    names: ['copilot'],
    packages: ['@github/copilot'],
    notAgent: '--server|--headless|(?:app|env|svc|job|task|pipeline|storage|secret) \\w+|deploy$',
  },
  detectors: [
    {
      layout: {
        inputs: [boxedInput('[>❯] '), ruledInput(' ?[>❯](?: |$)')],
        dialogSign: CHOSEN_OPTION,
        aside: r` ?[~/]\S*(?: \[.*\])?(?: {2,}.*)?$`,
        reply: ' ?● ',
      },
      rules: [
        asking('permission', 'Permission', r`^ *Do you (?:want to|trust) [^?]+\?\s+(?:❯ *)?1\. `),
        asking('choice', 'Question', r`^ *❯ *\d\. `),
        ...busy(r`^ *\S (?:Thinking|Working|.*\(Esc to cancel)|esc interrupt`),
        failing('✗ (?:Execution failed|Model call failed|Error)'),
        AT_PROMPT,
        headless('-p|--prompt'),
      ],
      signature: [
        { region: 'input', pattern: '@ to mention files' },
        { region: 'dialog', pattern: 'tell Copilot what' },
      ],
    },
  ],
};
