import type { Definition } from '../definition';
import {
  asking,
  AT_PROMPT,
  busy,
  chores,
  CHOSEN_OPTION,
  headless,
  PERMISSION,
  r,
  USUAL_INPUTS,
} from './common';

export const qodercli: Definition = {
  id: 'qodercli',
  label: 'Qoder CLI',
  verification: { level: 'docs' },
  process: {
    names: ['qodercli', 'qoder', 'qoderclicn', 'qodercn'],
    packages: ['@qoder-ai/qodercli'],
    chores: chores('help|login|mcp|status|update'),
  },
  detectors: [
    {
      layout: { inputs: USUAL_INPUTS, dialogSign: CHOSEN_OPTION },
      rules: [
        asking('permission', PERMISSION, r`^\W*Permission required|Allow once or always\?`, 20),
        ...busy(r`\(esc to cancel,`),
        AT_PROMPT,
        headless('-p|--print'),
      ],
    },
  ],
  controls: { bypass: ['--yolo'] },
};
