// What actions need to know about opencode's keys, input box and dialogs.
import type { Controls } from '../../controls';

export const opencodeControls: Controls = {
  bypass: ['--auto', '--yolo', '--dangerously-skip-permissions'],
  bypassShows: /┃ +\w+ auto · /,
  box: { placeholder: /^Ask anything(?:…|\.\.\.)/, modeLine: true, shellMode: /┃ +Shell\b.*\n *╹/ },
  forms: {
    emptyField: /Type your own answer\n +Type your own answer$/m,
    afterBoxes: 'tab',
    review: { shows: /^ *Review$[^]*\btab +enter submit/m, key: 'Enter' },
  },
  denyKey: 'Escape',
  // For a subagent's request, and for every request in `--mini` and in Kilo.
  denyBox: {
    shows: /^[^△]*△ Reject permission/,
    empty: /permission\s+(?:Tell \w+ what to do\s+differently\s+)+enter confirm +esc cancel\s*$/,
  },
  typing: /^ *\d+\. (?:\[.\] )?Type your own answer\n +\S/m,
  covered: / {4}[A-Z][\w ]+ {8,}esc(?: {2}|$)/m,
};
