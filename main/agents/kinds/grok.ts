import type { Definition, Detector } from '../definition';
import {
  AT_PROMPT,
  boxedInput,
  BRAILLE,
  chores,
  HAS_INPUT,
  headless,
  interruptedBy,
  PERMISSION,
  QUESTION,
  r,
  welcome,
} from './common';

export const grokScreen: Detector = {
  layout: {
    inputs: [boxedInput('[❯>!#] ')],
    dialogSign: r` *┃| *\d+/\d+:select`,
    dialogTop: r`(?<!┃.*\n) *┃`,
    dialogNoise: '^← → narrow scope.*',
    request: ' +[❯>] ',
    reply: r` {4,5}(?![◆♦❯> ]|Turn cancelled|.*\[stop\])`,
    aside: r` {2,3}\w| {4,5}Worked for \d`,
    spinner: r`.*\[stop\]$`,
    margin: r`(?: {2}\d+:\d\d(?: [AP]M)?)?(?: +█)?`,
  },
  rules: [
    {
      id: 'permission',
      state: 'blocked',
      region: 'hints',
      pattern: r`\d+/\d+:select|Ctrl\+o:(?:yolo|always-approve)|\d \([●○]\) No, reject`,
      ...PERMISSION,
    },
    {
      id: 'question',
      state: 'blocked',
      region: 'hints',
      pattern: r`Tab:scrollback|Shift\+x:dismiss`,
      ...QUESTION,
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
      pattern: '^⚠ Action Required',
      unless: [HAS_INPUT],
      reason: 'Action required',
      guess: true,
    },
    {
      id: 'retry',
      state: 'retrying',
      region: 'status',
      pattern: r`^ *\S (?:(?<reason>.*) \| )?Retrying.*\[stop\]$`,
    },

    { id: 'stop-button', state: 'working', region: 'status', pattern: r`\[stop\]$` },
    { id: 'cancel-hint', state: 'working', region: 'footer', pattern: r`Ctrl\+c:cancel` },
    // The title lags behind the screen, so it counts only while the input box is covered.
    {
      id: 'title-spinner',
      state: 'working',
      region: 'title',
      pattern: `^${BRAILLE} `,
      unless: [HAS_INPUT],
    },
    {
      id: 'error',
      state: 'error',
      region: 'entry',
      pattern: r`\A *┃ {2}(?![◆♦])(?<reason>.*(?:error|fail|\(\d{3}\))[^]*)`,
      and: [HAS_INPUT],
    },
    interruptedBy('Turn cancelled'),
    welcome(r`Grok Build +v?\d`, '^ +[❯>◆♦] '),
    AT_PROMPT,
    headless('-p|--single'),
  ],
  signature: [
    { region: 'input', pattern: r`╰─.* Grok \S` },
    { region: 'footer', pattern: r`Ctrl\+[x.]:shortcuts|Grok Build +\d` },
    { region: 'hints', pattern: r`\d+/\d+:select|Shift\+x:dismiss` },
  ],
  executing: { region: 'footer', pattern: r`│ +Ctrl\+b` },
  title: { region: 'title', pattern: r`(?:^| - )((?:(?! - ).)+) - grok$` },
  version: { region: 'screen', pattern: r`Grok Build +v?(\d+\.\d+\.\d+)` },
};

export const grok: Definition = {
  id: 'grok',
  label: 'Grok',
  verification: { level: 'live', version: '1.0.41' },
  process: {
    names: ['grok', 'grok-build'],
    packages: ['@xai-official/grok'],
    notAgent: 'agent (?:stdio|serve|leader|headless)',
    chores: chores(
      'completions|doctor|du|export|help|inspect|leader|login|logout|mcp|memory|models|plugin|sessions|setup|trace|update|usage|version|worktree',
    ),
  },
  detectors: [grokScreen],
  controls: {
    bypass: ['--always-approve', '--yolo'],
    suggests: /^(?![^]*Enter:)[^]*:accept suggestion/,
  },
};
