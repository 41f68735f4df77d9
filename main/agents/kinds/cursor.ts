import type { Definition } from '../definition';
import { asking, AT_PROMPT, boxedInput, BRAILLE, chores, headless, PERMISSION, r } from './common';

const PROMPT = r`→ (?!.*\(y\))`;

export const cursor: Definition = {
  id: 'cursor',
  label: 'Cursor Agent',
  verification: { level: 'screens' },
  process: {
    names: ['cursor-agent'],
    path: '/cursor-agent/versions/[^/]+/(?:node|index\\.js|cursor-agent)$',
    runsAs: 'agent',
    notAgent: 'worker-server|acp$|mcp (?:list|login)',
    // Its launcher runs Node.js under the program's own name.
    chores: r`(?:\S+/index\.js )?${chores('about|create-chat|help|(?:un)?install-shell-integration|login|logout|mcp|models|status|update|upgrade|whoami')}`,
  },
  detectors: [
    {
      layout: {
        inputs: [boxedInput(PROMPT), { prompt: ` *${PROMPT}`, footerLines: 4 }],
        dialogSign: r`.*(?:\((?:y|esc or \w)\)|\[a\] Trust)`,
        aside: ' +Tip: ',
        spinner: r` *(?:[⬡⬢]|${BRAILLE})+ \w+`,
      },
      rules: [
        asking(
          'permission',
          PERMISSION,
          r`(?:Skip|Reject)[^(\n]*\(esc(?: or \w)+\)|\(y\) \(enter\)|Keep \(n\)|Run this command\?|Write to this file\?`,
          8,
        ),
        asking('trust', { reason: 'Start-up' }, 'Workspace Trust Required', 20),
        { id: 'stop-hint', state: 'working', region: 'input', pattern: r` {2}ctrl\+c to stop` },
        { id: 'spinner', state: 'working', region: 'status', pattern: r`^ *${BRAILLE}+ \w+ing\b` },
        AT_PROMPT,
        headless('-p|--print'),
      ],
      signature: [{ region: 'input', pattern: '→ (?:Add a follow-up|Plan, search, build)' }],
    },
  ],
  controls: { bypass: ['--yolo'], command: 'cursor-agent' },
};
