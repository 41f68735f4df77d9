import type { Definition } from '../definition';
import { asking, AT_PROMPT, atEnd, boxedInput, BRAILLE, failing, headless, r } from './common';

const SPINNER = r` *(?:[🌑-🌘](?: |$)|${BRAILLE} \w+)`;

export const kimi: Definition = {
  id: 'kimi',
  label: 'Kimi Code',
  verification: { level: 'screens' },
  process: {
    names: ['kimi', 'kimi-code', 'kimi-cli'],
    packages: ['@moonshot-ai/kimi-code', 'kimi-cli'],
    notAgent: '(?:acp|web|server|login)$',
  },
  detectors: [
    {
      layout: {
        inputs: [boxedInput('[>!](?: |$)'), { prompt: r`(?:\S+@\S+)?[💫✨]$`, footerLines: 2 }],
        dialogSign: '.*↵ confirm',
        request: ' ?[✨💫] ',
        reply: ' ?[•●] ',
        spinner: SPINNER,
      },
      rules: [
        asking('permission', 'Permission', r`(?:Run this command|Apply these edits)\?`, 24),
        asking('question', 'Question', '↵ confirm', 3),
        { id: 'spinner', state: 'working', region: 'entry', pattern: atEnd(`^${SPINNER}`, 2) },
        failing('Error: '),
        {
          id: 'interrupted',
          state: 'idle',
          region: 'status',
          pattern: '^ *Interrupted by user',
          interrupted: true,
        },
        AT_PROMPT,
        headless('-p|--prompt|--print'),
      ],
      signature: [{ region: 'footer', pattern: r`context: [\d.]+% \(\S+/\d+k\)|\(kimi-` }],
      version: { region: 'screen', pattern: r`Version: +(\d+\.\d+\.\d+)` },
    },
  ],
};
