// What actions need to know about Codex's keys, input box and dialogs.
import type { Controls } from '../../controls';
import { SHELL_MODE_PROMPT } from '../common';

export const codexControls: Controls = {
  bypass: ['--dangerously-bypass-approvals-and-sandbox', '--yolo'],
  box: { placeholder: /^Ask Codex to do anything$/, shellMode: SHELL_MODE_PROMPT },
  noDigits: ['start-up'],
  forms: { emptyField: /^ *[›»] Add notes$/m },
  typing: /\besc to clear notes/,
  endTurnKey: 'Escape',
};
