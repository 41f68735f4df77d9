import type { Definition } from '../definition';
import {
  ANY_CHOICE,
  asking,
  AT_PROMPT,
  BRAILLE,
  busy,
  chores,
  headless,
  PERMISSION,
  r,
  USUAL_INPUTS,
} from './common';

export const droid: Definition = {
  id: 'droid',
  label: 'Droid',
  verification: { level: 'docs' },
  process: { names: ['droid'], notAgent: 'daemon', chores: chores('help|mcp|plugin|update') },
  detectors: [
    {
      layout: {
        inputs: USUAL_INPUTS,
        dialogSign: '.*(?:Yes, allow|No, cancel|Enter (?:to )?select)',
        spinner: ` *${BRAILLE} `,
      },
      rules: [
        asking('permission', PERMISSION, r`^\W*(?:Yes, allow|No, cancel)`, 6),
        asking('question', ANY_CHOICE, 'Enter (?:to )?select', 2),
        ...busy('ESC to stop'),
        AT_PROMPT,
        headless('exec'),
      ],
    },
  ],
};
