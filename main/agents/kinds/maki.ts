import type { Definition } from '../definition';
import { asking, BRAILLE, chores, headless, PERMISSION, PLAN_APPROVAL, r } from './common';

const MODE = r`\[(?:BUILD|PLAN|BASH)\]`;

export const maki: Definition = {
  id: 'maki',
  label: 'Maki',
  verification: { level: 'docs' },
  process: { names: ['maki'], chores: chores('auth|help|mcp|models|update') },
  detectors: [
    {
      layout: {},
      rules: [
        asking('permission', PERMISSION, r`Permission required[^]{0,2000}\by allow`, 4),
        asking('plan', PLAN_APPROVAL, r`^\W*Plan complete`, 10),
        { id: 'spinner', state: 'working', region: 'last-line', pattern: r`${BRAILLE} *${MODE}` },
        { id: 'prompt', state: 'idle', region: 'last-line', pattern: MODE },
        headless('-p|--print'),
      ],
    },
  ],
  controls: { bypass: ['--yolo'] },
};
