// What is read of a request, beyond its state, where an agent has settings other than its defaults.
import { describe, expect, test } from 'vitest';
import { classify } from '../../main/agents';
import { conversationEnd } from '../../main/agents/screen/conversation-end';
import { kindNamed } from './corpus';
import { BOX, read, recorded, sample } from './screens';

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

test.each([
  ['claude/setup-reader-permission-shell', 'sh test.sh'],
  ['claude/setup-reader-question', 'How should prices be stored?'],
  ['gemini/setup-reader+untitled-permission-shell', 'sh test.sh'],
  ['gemini/setup-reader+untitled-question', 'How should prices be stored?'],
])('%s is shown, but is answered in its pane', (name, part) => {
  const { text, options, missing } = recorded(`${name}.80x24`).question;
  expect(text).toContain(part);
  expect([options, missing]).toEqual([[], 'unchecked']);
});

test('a scroll bar is no part of a command', () => {
  const { question } = recorded('gemini/setup-alternate+untitled-permission-shell.80x24');
  expect(question).toMatchObject({ text: 'sh test.sh', missing: null });
});

test("the line that closes a turn is no part of Codex's plan", () => {
  expect(recorded('codex/setup-keys+untitled-plan.80x24').question.text).toMatch(/Add tests$/);
});

test.each(['waiting.80x24', 'streaming.80x24', 'long-tool.80x24', 'resized.60x20'])(
  'opencode --mini works on in %s when its bar loses the signs of it',
  (name) => {
    const { screen } = sample(`opencode/setup-mini-${name}`);
    expect(read('opencode', [screen.replace(/[■⬝]+ esc interrupt/, '')]).rule).toBe(
      'mini-open-turn',
    );
  },
);

test('a turn that was interrupted in opencode --mini is not a finished one', () => {
  expect(recorded('opencode/setup-mini-after-interrupt.80x24').interrupted).toBe(true);
});

test('Gemini works on when it draws a tip over its status line', () => {
  const { screen } = sample('gemini/setup-alternate+still+witty+untitled-waiting.130x36');
  const covered = screen.replace(
    /^ +Thinking\.\.\. .*/m,
    'Tip: Show version info with /about mold',
  );
  expect(read('gemini', [covered]).rule).toBe('tip');
});

test('Gemini with no banner is new while it has shown only notices, or nothing', () => {
  const { screen } = sample('gemini/setup-alternate+still+witty+untitled-fresh-prompt.130x36');
  const [notice, box] = ['⚠', '─'].map((mark) => screen.slice(screen.indexOf(mark)));
  const tailOfReply = `  and so the totals are right.\n\n${notice}`;
  const states = [notice, box, tailOfReply].map((text) => read('gemini', [text]).state);
  expect(states).toEqual(['new', 'new', 'idle']);
});

test.each(['⠦ shop', 'shop ⠦ GPT-5.5', 'shop ⠦'])(
  'the title "%s" shows that Codex works',
  (title) => {
    const { screen } = sample('codex/setup-raw+still+inline+titled-streaming.66x22');
    const text = screen.replace('esc to interrupt ', '? for shortcuts  ');
    expect(classify(kindNamed('codex'), { text, title }).rule).toBe('title-spinner');
  },
);

test("opencode's scroll bar does not hide that a turn was interrupted", () => {
  expect(recorded('opencode/setup-details+theme+keys-after-interrupt.102x49').interrupted).toBe(
    true,
  );
});

test('Claude Code works on while it waits for a silent model, with no key named in its footer', () => {
  const line = '✻ Waiting for API response · will retry in 3m 30s · check your network';
  expect(read('claude', ['● The first is the address.', '', line, ...BOX]).state).toBe('working');
});

test('Codex is not new while it loads a conversation', () => {
  const { screen } = sample('codex/fresh-prompt.80x24');
  const loading = screen.replace('~/shop\n', '~/shop\n\n  Resuming session…\n');
  expect([screen, loading].map((text) => read('codex', [text]).state)).toEqual(['new', 'idle']);
});

describe("Claude Code's diff panel", () => {
  const { screen } = sample('claude/setup-stamps+notices-permission-again.153x31');

  test('is no part of a request beside it, however long the diff is', () => {
    const filled = screen.replace(/│$/gm, '│ 5. + const total = 0;');
    expect(read('claude', [filled]).question).toMatchObject({
      text: 'Run the tests\nsh test.sh',
      options: CLAUDE_SHELL,
      missing: null,
    });
  });

  test('is no part of a reply', () => {
    const { summary } = recorded('claude/setup-still+effort-after-question.179x35');
    expect(summary).toBe('Past the question step.');
  });

  test('is not imitated by output, which would hide the end of a command', () => {
    const command = `${' sh test.sh'.padEnd(50)}│ rm -r src`;
    const dialog = sample('claude/configured-named-permission-shell.120x40').screen;
    const lines = [`${'  tests'.padEnd(50)}│ ✕`, dialog.replace(/^ sh test\.sh$/m, command)];
    expect(read('claude', lines).question.text).toContain('rm -r src');
  });
});

test('a turn that ends at a refused command in opencode --mini is not a finished one', () => {
  expect(recorded('opencode/setup-mini+details+unbound-after-deny.71x53').interrupted).toBe(true);
});

test.each(['⠼ ', ' '])(
  'Gemini is neither new nor at work under "%sResuming session..."',
  (mark) => {
    const { screen } = sample('gemini/setup-alternate+still+witty+untitled-fresh-prompt.130x36');
    const loading = screen.replace('experience.\n', `experience.\n${mark}Resuming session...\n`);
    expect(read('gemini', [loading]).state).toBe('idle');
    const quoted = `Resuming session...\n > go on\n${screen.replace('experience.\n', 'experience.\n⠼ Thinking... (esc to cancel, 2s)\n')}`;
    expect(read('gemini', [quoted]).state).toBe('working');
  },
);

test('Codex is new while its MCP servers start', () => {
  const { screen } = sample('codex/fresh-prompt.80x24');
  const status = '• Booting MCP server: tickets (0s • esc to interrupt)';
  for (const text of [screen, screen.replace(/^─/m, `${status}\n\n─`)]) {
    expect(classify(kindNamed('codex'), { text, title: '⠦ shop' }).state).toBe('new');
  }
});

test("the list of Codex's commands does not pass for a new prompt", () => {
  const { screen } = sample('codex/configured-ultra-finished.80x24');
  const list = '  /model  choose a model\n› /quit   exit Codex\n  /new    start a new chat\n';
  const [before, after] = [screen, screen.replace(/^─/m, `${list}─`)].map((text) =>
    conversationEnd(kindNamed('codex'), { text, title: '' }),
  );
  expect(after).toEqual(before);
});
