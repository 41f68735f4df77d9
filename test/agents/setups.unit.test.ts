// What is read of a request, beyond its state, where an agent has settings other than its defaults.
import { expect, test } from 'vitest';
import { recorded } from './screens';

const CLAUDE_SHELL = [
  'Yes',
  'Yes, and don’t ask again for: sh test.sh',
  'Yes, and switch to auto mode · auto mode handles these prompts for you',
  'No',
];

test.each([
  [
    'claude/configured-named-permission-shell',
    'permission',
    'Run the tests\nsh test.sh',
    CLAUDE_SHELL,
  ],
  ['claude/configured-bg-attached-dialog', 'permission', 'Run the tests\nsh test.sh', CLAUDE_SHELL],
  [
    'claude/configured-named-question',
    'question',
    'How should prices be stored?',
    ['Integer cents', 'Floats', 'Type something else'],
  ],
  [
    'claude/configured-named-plan',
    'plan',
    'Would you like to proceed?\nFix rounding\n1. Store prices as cents\n2. Add tests',
    ['Yes, and use auto mode', 'Yes, manually approve edits', 'Tell Claude what to change'],
  ],
  [
    'opencode/configured-mini-question',
    'question',
    'How should prices be stored?',
    ['Integer cents', 'Floats', 'Type your own answer'],
  ],
])('%s gives its whole request', (name, dialog, text, options) => {
  for (const size of ['80x24', '120x40']) {
    expect(recorded(`${name}.${size}`)).toMatchObject({
      dialog,
      question: { text, options, missing: null },
    });
  }
});

test.each(['80x24', '120x40'])(
  'an offer that Codex makes by itself has its options at %s',
  (size) => {
    expect(recorded(`codex/configured-rate-limit-menu.${size}`).question).toMatchObject({
      text: 'Approaching rate limits\nSwitch to gpt-6-luna for lower credit usage?',
      options: [
        'Switch to gpt-6-luna',
        'Keep current model',
        'Keep current model (never show again)',
      ],
    });
  },
);

test.each(['agent-view-job-waiting', 'agent-view-job-waiting-peek', 'bg-job-waiting'])(
  "%s gives the job's request, which is not complete and cannot be answered there",
  (name) => {
    expect(recorded(`claude/configured-${name}.80x24`).question).toMatchObject({
      text: 'approve Bash: sh test.sh',
      options: [],
      missing: 'part',
    });
  },
);

test.each(['claude', 'gemini', 'opencode'])('checkboxes of %s are told from a choice', (kind) => {
  expect(recorded(`${kind}/question-multi-select.80x24`).question.hasBoxes).toBe(true);
  expect(recorded(`${kind}/rig-request-short.80x24`).question.hasBoxes).toBeUndefined();
});

test("Codex's form for an MCP tool is a permission, and is not complete", () => {
  expect(recorded('codex/approval-mcp.80x24')).toMatchObject({
    dialog: 'permission',
    question: { missing: 'unchecked' },
  });
});
