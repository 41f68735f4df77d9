// What actions need to know about Claude Code's keys, input box and dialogs.
import type { Controls } from '../../controls';
import { SHELL_MODE_PROMPT } from '../common';

export const claudeControls: Controls = {
  bypass: ['--dangerously-skip-permissions', '--permission-mode bypassPermissions'],
  bypassShows: /⏵⏵ bypass permissions on/,
  // During a turn, the inline renderer leaves the input box drawn under a menu.
  covered:
    /^❯ describe a task for a new session|(?:^─{3,}\n(?:(?: .*)?\n)* .*|·\s+)\besc\s+to\s+(?:cancel|close|go\s+back)\n+─{3}.*\n❯/m,
  // Tab turns a bare Yes or No into a field.
  typing: /^ *Do you want to [^?]+\?\s+(?:❯ 1\. Yes,|1\. Yes[^]*❯ \d\. No,(?![^]*\(esc\)))/m,
  forms: {
    emptyField: /^ *❯ \d\. No, and tell Claude what to do differently$/m,
    review: { shows: /^ *❯ 1\. Submit answers$/m, key: '1' },
    takesReason: true,
  },
  endsInField: ['question', 'plan'],
  box: {
    // The screen-reader mode has `$`.
    prompt: /^(?:\s*[❯>!#]|\$)(?: |$)/u,
    placeholder:
      /^(?:Try "[^"]*"?|Press up to edit queued messages|Send a message to try again|Once fixed, send a message)$/,
    shellMode: SHELL_MODE_PROMPT,
  },
};
