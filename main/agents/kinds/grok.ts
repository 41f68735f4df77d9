import type { Definition, Detector } from '../definition';
import { AT_PROMPT, BRAILLE, boxedInput, HAS_INPUT, headless, r } from './common';

export const grokScreen: Detector = {
  layout: {
    inputs: [boxedInput('[❯>!#] ')],
    dialogSign: r` *┃| *\d+/\d+:select`,
    dialogTop: r`(?<!┃.*\n) *┃`,
    request: ' +[❯>] ',
    reply: r` {5}(?![◆♦❯>]|Worked for)`,
    spinner: r`.*\[stop\]$`,
  },
  rules: [
    {
      id: 'permission',
      state: 'blocked',
      region: 'hints',
      pattern: r`\d+/\d+:select|Ctrl\+o:(?:yolo|always-approve)|\d \([●○]\) No, reject`,
      reason: 'Permission',
    },
    {
      id: 'question',
      state: 'blocked',
      region: 'hints',
      pattern: r`Tab:scrollback|Shift\+x:dismiss`,
      reason: 'Question',
    },
    {
      id: 'login',
      state: 'blocked',
      region: 'dialog',
      pattern: r`(?<question>Approve in your browser[^.]*\.|Waiting for approval\.\.\.)[^]{0,400}\z`,
      reason: 'Sign-in',
    },
    {
      id: 'title-action',
      state: 'blocked',
      region: 'title',
      pattern: '⚠ (?<question>Action Required)',
      reason: 'Permission',
    },
    { id: 'retry', state: 'retrying', region: 'status', pattern: r`Retrying.*\[stop\]$` },
    { id: 'title-retry', state: 'retrying', region: 'title', pattern: r`Retrying \(\d+/\d+\)` },
    { id: 'stop-button', state: 'working', region: 'status', pattern: r`\[stop\]$` },
    { id: 'cancel-hint', state: 'working', region: 'footer', pattern: r`Ctrl\+c:cancel` },
    { id: 'title-spinner', state: 'working', region: 'title', pattern: `^${BRAILLE} ` },
    {
      id: 'interrupted',
      state: 'idle',
      region: 'entry',
      pattern: r`\A *Turn cancelled`,
      and: [HAS_INPUT],
      interrupted: true,
    },
    AT_PROMPT,
    headless('-p|--single'),
  ],
  signature: [
    { region: 'input', pattern: r`╰─.* Grok \S` },
    { region: 'footer', pattern: r`Ctrl\+[x.]:shortcuts` },
    { region: 'hints', pattern: r`\d+/\d+:select` },
  ],
  title: { region: 'title', pattern: r`(?:^| - )([^-]+) - grok$` },
  version: { region: 'screen', pattern: r`Grok Build +v?(\d+\.\d+\.\d+)` },
};

export const grok: Definition = {
  id: 'grok',
  label: 'Grok',
  verification: { level: 'screens' },
  process: {
    names: ['grok', 'grok-build'],
    packages: ['@xai-official/grok'],
    notAgent: 'agent (?:stdio|serve|leader|headless)|mcp (?:add|list|remove)|(?:update|logout)$',
  },
  detectors: [grokScreen],
};
