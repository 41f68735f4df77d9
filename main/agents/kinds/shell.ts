import type { Definition } from '../definition';
import { r } from './common';
import { CRASH, LINE_QUESTIONS } from './generic';

export const SHELL_NAMES = ['sh', 'bash', 'zsh', 'fish', 'dash', 'ksh', 'tcsh', 'nu', 'pwsh'];

/** The usual prompts, with or without a command after them. */
export const SHELL_PROMPT = r`^(?:\(\S+\) )?(?:\[?[\w.-]+@[\w.-]+[: ][^\n$#%>]*[$#%>]|(?:[\w.:~/-]+ ?)?[$#]|[\w.~/-]*[a-z~]%|%|➜|[❯λ](?=\z))(?: |$)`;

export const shell: Definition = {
  id: 'shell',
  label: 'Shell',
  verification: { level: 'docs' },
  process: { names: [] },
  detectors: [
    {
      layout: {},
      rules: [
        ...LINE_QUESTIONS,
        {
          id: 'job',
          state: 'working',
          region: 'job',
          pattern: '(?<summary>.+)',
          activity: 'executing',
        },
        {
          id: 'crash',
          state: 'error',
          region: 'screen',
          pattern: r`^(?<reason>(?:${CRASH}).*)(?:\n(?!${SHELL_PROMPT}).*)*(?:\n.*)?\z`,
        },
        { id: 'no-job', state: 'idle', region: 'command', pattern: r`\S` },
        { id: 'prompt', state: 'idle', region: 'last-line', pattern: r`${SHELL_PROMPT}$|[>❯]$` },
        {
          id: 'output',
          state: 'working',
          region: 'last-line',
          pattern: r`(?<summary>\S.*)`,
          activity: 'executing',
        },
      ],
    },
  ],
};
