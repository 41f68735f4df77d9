// Claude Code in its screen-reader mode: flat text, with a word in place of each glyph and frame.
import type { Detector } from '../../definition';
import { AT_PROMPT, HAS_INPUT, PERMISSION, PLAN_APPROVAL, QUESTION, r } from '../common';

const MODE_LINE = r`(?=\S).*\b(?:mode|edits|permissions|ask) on\b`;
const PROMPT = r`\$(?: |$)`;
const ASKS = r`(?:Select with numbers|Enter y/n|Enter text for)`;
const ASKING = { region: 'hints', pattern: `^${ASKS}` } as const;

export const claudeReaderScreen: Detector = {
  appliesTo: r`^(?:${MODE_LINE}.*\n(?:.*\n){0,4}${PROMPT}|${ASKS}).*(?:\n(?![ ─╰]).*){0,8}(?![^])`,
  layout: {
    inputs: [{ top: MODE_LINE, prompt: PROMPT, footerLines: 8 }],
    dialogSign: ASKS,
    dialogTop: r`Permission Required: |Question: |\[Screen Reader Mode`,
    dialogNoise: r`^(?:Permission Required: |Question: .*|\[Screen Reader Mode.*|> |[yn]\. .*|Enter y/n:)`,
    entry: '(?:you|claude|tool|error): ',
    request: 'you: ',
    reply: 'claude: ',
    aside: r`Tip: |\S+ for [\dhms ]+(?: · done .*)?$`,
    spinner: r`\S+…(?: \(.*\))?$`,
  },
  rules: [
    {
      id: 'plan',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^(?:Would you like to proceed|Exit plan mode)\?\n1\. `,
      and: [ASKING],
      ...PLAN_APPROVAL,
    },
    {
      id: 'permission',
      state: 'blocked',
      region: 'dialog',
      pattern: r`^Do you want to [^?]+\?\n1\. `,
      and: [ASKING],
      ...PERMISSION,
    },
    {
      id: 'question',
      state: 'blocked',
      region: 'dialog',
      pattern: r`\AQuestion: `,
      and: [ASKING],
      ...QUESTION,
    },
    { id: 'dialog', state: 'blocked', ...ASKING, reason: 'Confirmation' },
    {
      id: 'retry',
      state: 'retrying',
      region: 'entry',
      pattern: r`^(?<reason>.+) · retrying in \d.*(?:\n.*)?\z`,
    },
    { id: 'interrupt-hint', state: 'working', region: 'input', pattern: r`\A.*· \S+ to interrupt` },
    { id: 'spinner', state: 'working', region: 'entry', pattern: r`\n\S+…(?: \(.*\))?\z` },
    {
      id: 'interrupted',
      state: 'idle',
      region: 'entry',
      pattern: r`^Interrupted ·.*(?:\n.*)?\z`,
      and: [HAS_INPUT],
      interrupted: true,
    },
    {
      id: 'error',
      state: 'error',
      region: 'entry',
      pattern: r`\Aerror: (?<reason>[^]+)`,
      and: [HAS_INPUT],
    },
    {
      id: 'welcome',
      state: 'new',
      region: 'conversation',
      pattern: r`^Claude Code v\d`,
      and: [HAS_INPUT],
      unless: [{ region: 'conversation', pattern: '^you: ' }],
    },
    AT_PROMPT,
  ],
  isAnsweredInPane: true,
  signature: [
    { region: 'input', pattern: r`\A.* on\b` },
    { region: 'dialog', pattern: r`\APermission Required: |ANTHROPIC_API_KEY` },
    { region: 'hints', pattern: r`^Select with numbers \[` },
  ],
  version: { region: 'screen', pattern: r`Claude Code v(\d+\.\d+\.\d+)` },
};
