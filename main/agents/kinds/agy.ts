import type { Definition } from '../definition';
import {
  asking,
  AT_PROMPT,
  BRAILLE,
  chores,
  CHOSEN_OPTION,
  headless,
  PERMISSION,
  r,
  RULE_LINE,
  ruledInput,
} from './common';

export const agy: Definition = {
  id: 'agy',
  label: 'Antigravity CLI',
  verification: { level: 'screens' },
  process: {
    names: ['agy', 'antigravity', 'antigravity-cli'],
    chores: chores('changelog|help|install|models|plugins?|update'),
  },
  detectors: [
    {
      layout: {
        inputs: [ruledInput('>(?: |$)')],
        dialogSign: CHOSEN_OPTION,
        dialogTop: RULE_LINE,
        spinner: `${BRAILLE} `,
      },
      rules: [
        asking('permission', PERMISSION, '^ *Requesting permission for:', 24),
        asking('trust', { reason: 'Start-up' }, r`Do you trust the contents of this project\?`),
        { id: 'spinner', state: 'working', region: 'status', pattern: r`^${BRAILLE} +\w` },
        { id: 'cancel-hint', state: 'working', region: 'footer', pattern: '^esc to cancel' },
        AT_PROMPT,
        headless('-p|--print'),
      ],
      version: { region: 'screen', pattern: r`Antigravity CLI (\d+\.\d+\.\d+)` },
    },
  ],
  controls: { bypass: ['--dangerously-skip-permissions'] },
};
