import type { Definition } from '../definition';
import {
  ANY_CHOICE,
  asking,
  AT_PROMPT,
  boxedInput,
  busy,
  chores,
  CHOSEN_OPTION,
  failing,
  headless,
  interruptedBy,
  PERMISSION,
  QUESTION,
  r,
  ruledInput,
  UPPER_RULE,
  welcome,
} from './common';

const BUSY = r`^ ?[○◉◎∙●] (?:.*\(Esc to cancel|Working\b.*\besc )`;

export const copilot: Definition = {
  id: 'copilot',
  label: 'Copilot CLI',
  verification: { level: 'live', version: '1.0.102' },
  process: {
    names: ['copilot'],
    packages: ['@github/copilot'],
    notAgent: '--server|--headless|(?:app|env|svc|job|task|pipeline|storage|secret) \\w+|deploy$',
    chores: chores(
      'completion|config|help|init|instruction|login|lsp|mcp|memories|plugin|sandbox|sessions|skill|update|version',
    ),
  },
  detectors: [
    {
      layout: {
        inputs: [boxedInput('[>❯] '), ruledInput(' ?[>❯](?: |$)')],
        dialogSign: CHOSEN_OPTION,
        dialogTop: UPPER_RULE,
        dialogNoise: r`^(?:Copilot needs information\.|Do you want to run this command\?)`,
        entry: r` ?(?:[●○◉◎∙✗✓$!]|(?<!\S\n ?)❯(?! +\d\. )) `,
        request: ' ?❯ (?!Thought|Thinking)',
        reply: ' ?● (?!Operation cancelled|Asked user|Request failed)',
        aside: r` ?[~/]\S*(?: \[.*\])?(?: {2,}.*)?$`,
        spinner: r`.*\(Esc to cancel`,
        footerProgress: r` \S Working · \d`,
        margin: r`(?: {2}\d\d:\d\d)?(?: +┃)?`,
      },
      rules: [
        asking('permission', PERMISSION, r`^ *Do you (?:want to|trust) [^?]+\?\s+(?:❯ *)?1\. `),
        asking('choice', ANY_CHOICE, r`^ *❯ *\d\. `),
        asking('form', QUESTION, 'enter accept ·', 2),
        {
          id: 'retry',
          state: 'retrying',
          region: 'entry',
          pattern: r`\A ?● (?<reason>Request failed [^.]*)\. Retrying\.\.\.\z`,
          and: [{ region: 'footer', pattern: BUSY }],
        },
        ...busy(BUSY),
        failing('✗', r`\d{3} |Execution failed|Model call failed|Failed to|Error`),
        interruptedBy('● Operation cancelled'),
        welcome(
          r`^ ?(?:● (?:Tip: |No copilot-instructions|MCP Servers)|Welcome to GitHub Copilot)`,
          '^ ?[❯>] ',
        ),
        AT_PROMPT,
        headless('-p|--prompt'),
      ],
      title: { region: 'title', pattern: '^(.+) - GitHub Copilot$' },
      executing: { region: 'entry', pattern: r`\A ?\$ Shell (?<summary>.*?)(?: \d+ lines?…)?$` },
      signature: [
        { region: 'title', pattern: 'GitHub Copilot$' },
        { region: 'input', pattern: '@ to mention files' },
        { region: 'dialog', pattern: 'tell Copilot what' },
      ],
    },
  ],
  controls: { bypass: ['--yolo', '--allow-all'], denyKey: 'Escape' },
  // Only the flags that give a task, pick a conversation or change rights, and a few others, are listed.
  commandLine: {
    operand: 'value',
    resume: '--resume',
    cautious: ['--plan'],
    flags: {
      limit: `--deny-tool* --deny-url* --available-tools* --excluded-tools* --secret-env-vars*
      --disallow-temp-dir --disable-mcp-server= --disable-builtin-mcps --agent= --mode= --plan`,
      grant: `--yolo --allow-all --allow-all-tools --allow-all-paths --allow-all-urls --allow-tool*
      --allow-url* --add-dir=`,
      plain: '--model= --reasoning-effort= --context= --no-color --no-auto-update --screen-reader',
      prompt: '-p= --prompt= -i= --interactive=',
      conversation: '-r? --resume?',
      picks: '--continue --session-id= -n= --name=',
      elsewhere: '--connect?',
    },
  },
  variables: {
    safe: ['COPILOT_HOME', 'COPILOT_MODEL'],
    switches: /^COPILOT_OFFLINE$/,
    own: /^COPILOT_/,
  },
  loadRecords: async () => (await import('./copilot-records')).copilotRecords,
};
