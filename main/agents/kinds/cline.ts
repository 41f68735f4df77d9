import type { Definition } from '../definition';
import {
  asking,
  AT_PROMPT,
  atEnd,
  BRAILLE,
  chores,
  PERMISSION,
  QUESTION,
  r,
  RULE_LINE,
} from './common';

export const cline: Definition = {
  id: 'cline',
  label: 'Cline',
  verification: { level: 'live', version: '3.0.76' },
  process: {
    names: ['cline'],
    notAgent: '--cline-hub-daemon|hub|auth',
    chores: chores('config|doctor|history|hook|mcp|plugin|schedule|skill|update|version'),
  },
  detectors: [
    {
      layout: {
        inputs: [
          { top: ` *${RULE_LINE}`, prompt: ' *❯(?: |$)', bottom: ` *${RULE_LINE}` },
          { prompt: '❯(?: |$)', footerLines: 4 },
        ],
        dialogSign: ' Cline (?:needs|is asking)|.*Let Cline use this tool',
        dialogTop: ' Cline (?:needs permission|is asking)',
        dialogNoise: r`^(?:Cline (?:needs permission|is asking a question)|Approve tool call\?)`,
        entry: r` (?:[*x❯▶]|${BRAILLE}) `,
        request: ' ❯ ',
        reply: r` (?:\*|${BRAILLE}) (?!\w+\(|Error: |Thinking\.\.\.)`,
        spinner: r` ${BRAILLE} Thinking\.\.\. \(`,
        margin: ' [█▄▀]',
      },
      rules: [
        asking('permission', PERMISSION, r`^ *(?<options>\[y\] Approve +\[n\] Deny)`, 6),
        asking('question', QUESTION, '^ Cline is asking a question', 40),
        asking(
          'older-permission',
          PERMISSION,
          r`Let Cline use this tool|Execute command\?|Approve tool`,
        ),
        { id: 'spinner', state: 'working', region: 'entry', pattern: r`\A ?${BRAILLE} ` },
        {
          // The spinner is at the head of a reply, and scrolls away with it.
          id: 'long-reply',
          state: 'working',
          region: 'input',
          pattern: r`❯ Ask anything\.\.\.`,
          unless: [{ region: 'entry', pattern: r`\A[ ]\S[ ]` }],
          output: 'changing',
        },
        {
          id: 'error',
          state: 'error',
          region: 'entry',
          pattern: r`\A[ ]\* Error: (?<reason>[^]+)`,
        },
        { id: 'welcome', state: 'new', region: 'input', pattern: r`❯ What can I do for you\?` },
        AT_PROMPT,
      ],
      signature: [{ region: 'screen', pattern: atEnd(r`[○●] Plan [○●] Act \(Tab\)`, 3) }],
      executing: { region: 'entry', pattern: r`\A ${BRAILLE} (?<summary>\w+\(.*)` },
    },
  ],
};
