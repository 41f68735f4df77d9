// What actions need to know about Gemini CLI's keys, input box and dialogs.
import type { Controls } from '../../controls';
import { SHELL_MODE_PROMPT } from '../common';

export const geminiControls: Controls = {
  bypass: ['--yolo', '-y', '--approval-mode yolo'],
  bypassShows: /^ *YOLO\b/m,
  forms: {
    selectAll: 'All of the above',
    review: { shows: /^ *Review your answers:$/m, key: 'Enter' },
  },
  // A question with no options.
  typing: /^ *> [^]*^ *Enter to submit/m,
  endsInField: ['question', 'plan'],
  unsettled: /\buntrusted\b/,
  // Vim's normal mode takes text for commands, so its placeholder does not count as empty.
  box: {
    placeholder: /^Type your message or @|^Press 'Esc' for NORMAL mode\.$/,
    runsOn: true,
    shellMode: SHELL_MODE_PROMPT,
  },
};
