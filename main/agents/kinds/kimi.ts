import type { Definition } from '../definition';
import {
  asking,
  AT_PROMPT,
  boxedInput,
  BRAILLE,
  headless,
  interruptedBy,
  PERMISSION,
  QUESTION,
  r,
  UPPER_RULE,
  welcome,
} from './common';

const SPINNER = r` {0,2}(?:[🌑-🌘](?:[ ]|$)|${BRAILLE}[ ]\w)`;

export const kimi: Definition = {
  id: 'kimi',
  label: 'Kimi Code',
  verification: { level: 'live', version: '2.1.0' },
  process: {
    names: ['kimi', 'kimi-code', 'kimi-cli'],
    packages: ['@moonshot-ai/kimi-code', 'kimi-cli'],
    notAgent: '(?:acp|web|server|login)$',
    chores: 'doctor|export|info|login|logout|mcp|migrate|plugin|provider|update|upgrade',
  },
  detectors: [
    {
      layout: {
        inputs: [boxedInput('[>!](?: |$)'), { prompt: r`(?:\S+@\S+)?[💫✨]$`, footerLines: 2 }],
        dialogSign: '.*↵ confirm| ─{3}',
        dialogTop: UPPER_RULE,
        dialogNoise: '^(?:[▶?] |question$|.* {3}Submit$|↑↓ navigate.*)',
        entry: r` ?[✨💫●•✗] | {3}(?:Error: \[|Interrupted by user)|${SPINNER}`,
        request: ' ?[✨💫] ',
        reply: ' ?[•●] (?!Ran a|Running a|Used |Using )',
        spinner: SPINNER,
      },
      rules: [
        asking(
          'permission',
          PERMISSION,
          r`(?:Run this command|Apply these edits)\?|1\. Approve once`,
          24,
        ),
        asking('question', QUESTION, '↵ (?:confirm|choose|submit|toggle)', 5),
        asking('trust', { reason: 'Start-up' }, r`^ *(?<question>Trust this folder\?)`, 20),
        {
          id: 'retry',
          state: 'retrying',
          region: 'entry',
          pattern: r`\A${SPINNER}Retrying .*(?:\n(?<reason>.*))?`,
        },
        { id: 'spinner', state: 'working', region: 'entry', pattern: r`\A${SPINNER}` },
        {
          id: 'error',
          state: 'error',
          region: 'entry',
          pattern: r`\A {3}Error: \[[\w.]+\] (?<reason>[^]*?)(?:If this persists|\z)`,
        },
        interruptedBy('Interrupted by user'),
        welcome('No session yet|Welcome to Kimi', '^ ?[✨💫●•] '),
        AT_PROMPT,
        headless('-p|--prompt|--print'),
      ],
      signature: [
        { region: 'last-line', pattern: r`^ +context: [\d.]+% \(\S+/\d+k\)$` },
        { region: 'footer', pattern: r`\(kimi-` },
      ],
      executing: { region: 'conversation', pattern: r`^ ● Running a command · (?<summary>.*)` },
      version: { region: 'screen', pattern: r`Version: +(\d+\.\d+\.\d+)` },
    },
  ],
  controls: { bypass: ['--yolo'] },
};
