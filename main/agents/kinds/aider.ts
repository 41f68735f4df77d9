import type { Definition } from '../definition';
import { AT_PROMPT, r } from './common';

export const aider: Definition = {
  id: 'aider',
  label: 'Aider',
  verification: { level: 'screens' },
  process: {
    names: ['aider'],
    packages: ['aider-chat', 'aider', 'aider.main'],
    notAgent:
      '--(?:upgrade|update|install-main-branch|just-check-update|(?:list-)?models|shell-completions|show-prompts|show-repo-map)(?:=.*)?',
  },
  detectors: [
    {
      layout: {
        inputs: [{ prompt: r`(?:[a-z-]+(?: multi)?)?>(?: |$)`, footerLines: 0 }],
        spinner: '.*Waiting for ',
      },
      rules: [
        {
          id: 'confirmation',
          state: 'blocked',
          region: 'hints',
          pattern: r`^(?<question>.*?) (?<options>\(Y\)es/\(N\)o[^\[]*)\[\w+\]:\z`,
          reason: 'Confirmation',
        },
        { id: 'retry', state: 'retrying', region: 'last-line', pattern: r`^Retrying in \d` },
        { id: 'waiting', state: 'working', region: 'last-line', pattern: r`^[ ░█]*Waiting for \S` },
        AT_PROMPT,
        // It prints as a plain command does, and shows its prompt whenever it is free.
        { id: 'output', state: 'working', region: 'last-line', pattern: r`\S` },
      ],
      version: { region: 'screen', pattern: r`^Aider v(\d+\.\d+\.\d+)` },
    },
  ],
  controls: { bypass: ['--yes-always'] },
  // Only the flags that give a task or change rights are listed.
  commandLine: {
    operand: 'value',
    flags: {
      grant: '--yes-always --yes',
      plain: '--model=',
      prompt: '-m= --msg= --message= -f= --message-file=',
      once: '--load= --apply= --apply-clipboard-edits --commit --lint --test --exit',
    },
  },
};
