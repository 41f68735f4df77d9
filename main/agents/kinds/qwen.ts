import type { Definition } from '../definition';
import {
  ANY_CHOICE,
  asking,
  AT_PROMPT,
  boxedInput,
  BRAILLE,
  chores,
  CHOSEN_OPTION,
  HAS_INPUT,
  headless,
  interruptedBy,
  PERMISSION,
  QUESTION,
  r,
  ruledInput,
  welcome,
} from './common';
import { geminiCommandLine } from './gemini/command-line';

const WAITING = r`Waiting for user confirmation\.\.\.`;
const STATUS = r` {0,2}(?:\.{1,3} +\S.*(?:\n.*){0,2}?\((?:\d|esc)|${BRAILLE}[ ])`;

export const qwen: Definition = {
  id: 'qwen',
  label: 'Qwen Code',
  verification: { level: 'live', version: '0.24.4' },
  process: {
    names: ['qwen'],
    packages: ['@qwen-code/qwen-code'],
    notAgent: 'serve$',
    chores: chores('auth|board|channel|extensions|hooks|mcp|sessions|update'),
  },
  detectors: [
    {
      layout: {
        inputs: [ruledInput(' ?[>*!](?: |$)', 14), boxedInput('[>*!] ', 14)],
        dialogSign: CHOSEN_OPTION,
        dialogTop: r` {2}\? `,
        dialogNoise: r`^\? (?:Shell (?!.*\[in ).*|AskUserQuestion.*)?| ←$`,
        entry: r` {0,2}(?:[>✦✕ℹ◆✓∴∵-]|●(?! +\d+\. )) |(?! *${BRAILLE} Waiting for user)${STATUS}`,
        request: ' *> ',
        reply: ' *(?:[✦◆]|●(?! Request cancelled)) ',
        spinner: r`${STATUS}| {2}∵ `,
        margin: ' [█│]',
      },
      rules: [
        asking('permission', PERMISSION, r`^\W*1\. Yes, allow once`, 8),
        {
          ...asking('question', QUESTION, WAITING, 1),
          and: [{ region: 'dialog', pattern: r`^ *\? AskUserQuestion |↑/↓: Navigate` }],
        },
        asking('confirmation', ANY_CHOICE, WAITING, 1),
        asking('trust', { reason: 'Start-up' }, r`Do you trust this folder\?`, 16),
        {
          id: 'title-action',
          state: 'blocked',
          region: 'title',
          pattern: '^✳',
          unless: [HAS_INPUT],
          reason: 'Confirmation',
        },
        {
          id: 'retry',
          state: 'retrying',
          region: 'entry',
          pattern: r`\A${STATUS}`,
          and: [
            {
              region: 'conversation',
              pattern: r`^ {2}✕ \[API Error: (?<reason>[^✕↻]*)\][^✕↻]*^ {2}↻ Retrying in \d.*(?:\n.*){0,8}\z`,
            },
          ],
        },
        { id: 'spinner', state: 'working', region: 'entry', pattern: r`\A${STATUS}` },
        { id: 'title-working', state: 'working', region: 'title', pattern: '^◐' },
        { id: 'steer-hint', state: 'working', region: 'footer', pattern: 'Enter to steer' },
        {
          id: 'error',
          state: 'error',
          region: 'entry',
          pattern: r`\A *✕ \[API Error: (?<reason>[^]*)\]`,
        },
        interruptedBy('[●ℹ] Request cancelled|- '),
        welcome(r`>_ Qwen Code \(v`, '^ *[>◆✦✕] '),
        AT_PROMPT,
        headless('-p|--prompt'),
      ],
      signature: [
        { region: 'title', pattern: r`^(?:\S+ )?Qwen - ` },
        { region: 'footer', pattern: r`\bqwen\d` },
      ],
      executing: { region: 'conversation', pattern: r`^ {2}\.{1,2} ?(?<summary>Shell .*)` },
      version: { region: 'screen', pattern: r`Qwen Code \(v(\d+\.\d+\.\d+)` },
    },
  ],
  controls: { bypass: ['--yolo', '-y', '--approval-mode yolo'] },
  commandLine: { ...geminiCommandLine, modes: undefined },
};
