import { describe, expect, test } from 'vitest';
import { progressOf, versionOf } from '../../main/agents';
import { readLimit } from '../../main/agents/screen/usage-limit';
import { kindNamed, screenOf } from './corpus';
import { BOX, read, recorded, RULE, run, sample, SAMPLES } from './screens';

const SIZES = ['45x20', '80x24', '120x40'];

describe('a question', () => {
  test.each([
    [
      'claude/permission-bash',
      'Run the database migration\nnpm run migrate',
      [
        'Yes',
        'Yes, and don’t ask again for: npm run *',
        'Yes, and switch to auto mode · auto mode handles these prompts for you',
        'No',
      ],
    ],
    [
      'claude/question-multi-select',
      'Which checks should run before release?',
      ['Unit tests', 'Lint', 'End to end', 'Type something else'],
    ],
    [
      'claude/startup-trust',
      'Trust this folder?\n/home/dev/shop\nFiles here can run code without asking.',
      ['No, exit', 'Yes, I trust this folder'],
    ],
    [
      'codex/approval-command',
      'Do you want to run the install check outside the sandbox?\n$ sh test.sh 5',
      [
        'Yes, proceed',
        "Yes, and don't ask again for commands that start with `sh test.sh 5`",
        'No, and tell Codex what to do differently',
      ],
    ],
    [
      'codex/question-notes',
      'How should totals be rounded?',
      ['Per line (Recommended)', 'Total only', 'None of the above'],
    ],
    [
      'gemini/permission-shell',
      'npm run migrate',
      ['Allow once', 'Allow for this session', 'No, suggest changes'],
    ],
    [
      'opencode/approval-command',
      '$ sleep 6 && echo installed',
      ['Allow once', 'Allow always', 'Reject'],
    ],
    [
      'opencode/question-multi',
      'How should totals be rounded?',
      ['Per line', 'Total only', 'Type your own answer'],
    ],
  ])('%s reads the same at every size', (name, text, options) => {
    for (const size of SIZES) {
      expect(recorded(`${name}.${size}`).question, size).toMatchObject({
        text,
        options,
        missing: name === 'claude/startup-trust' ? 'unchecked' : null,
      });
    }
  });

  test.each([
    ['claude/permission-bash', '❯ 1.', '  2.', '❯ 2.'],
    ['claude/startup-trust', '❯ No', '  Yes', '❯ Yes'],
    ['codex/approval-command', '› 1.', '  3.', '› 3.'],
    ['gemini/permission-shell', '● 1.', '  2. Allow', '● 2. Allow'],
  ])('%s is the same with the cursor moved', (name, from, to, chosen) => {
    const { agent, screen, title } = sample(`${name}.80x24`);
    const moved = screen.replace(from, ` ${from.slice(1)}`).replace(to, chosen);
    expect(moved).not.toBe(screen);
    expect(read(agent, [moved], title).question).toEqual(recorded(`${name}.80x24`).question);
  });

  test('is the same while the bullet above it blinks', () => {
    const { screen } = sample('claude/permission-bash.80x24');
    expect(read('claude', [screen.replace('● Running', '  Running')]).question).toEqual(
      recorded('claude/permission-bash.80x24').question,
    );
  });

  test('has no options when the first of them has scrolled away', () => {
    const lines = [RULE, '  Pick one', '  ❯ 4. Four', '    5. Five', '', '  esc to cancel'];
    expect(read('claude', lines).question).toMatchObject({ text: 'Pick one', options: [] });
  });
});

test.each([
  ['claude/finished-turn', { summary: 'The docs need no change.', asks: null }],
  ['claude/finished-turn', { title: 'Fix cart total rounding', interrupted: false }],
  ['claude/fresh-prompt', { state: 'new', title: null }],
  ['claude/after-deny', { state: 'idle', interrupted: true }],
  ['claude/background-shell-idle', { state: 'idle', background: true }],
  ['claude/thinking', { activity: 'thinking' }],
  ['claude/long-tool-run', { activity: 'executing', summary: 'Building the project' }],
  ['claude/retry-429-later-attempt', { reason: 'Rate limited' }],
  ['claude/error-401', { reason: 'Invalid API key · Fix external API key', limit: null }],
  ['claude/error-usage-limit', { limit: { resets: '2027-01-01 at 00:00 UTC' } }],
  ['codex/fresh-prompt', { state: 'new', title: null }],
  ['codex/finished-numbered-options', { asks: 'Which would you like?' }],
  ['codex/thinking', { summary: 'The total may ignore quantity.', title: 'Fix cart totals' }],
  ['codex/tool-running', { activity: 'executing', summary: 'Running sh test.sh 7' }],
  ['codex/after-deny', { interrupted: true }],
  ['codex/background-terminal-idle', { background: true }],
  ['codex/error-400', { reason: "Invalid value for 'input': too many images." }],
  ['codex/error-usage-limit', { limit: { resets: '1:57 PM' } }],
  ['gemini/fresh-prompt', { state: 'new' }],
  ['gemini/thinking', { summary: 'Inspecting the cart', activity: 'thinking' }],
  ['gemini/after-deny', { interrupted: true }],
  ['gemini/finished-turn', { summary: 'The docs need no change.' }],
  ['gemini/shell-awaiting-input', { question: { text: 'Overwrite config? [y/n]', options: [] } }],
  ['opencode/fresh-prompt', { state: 'new' }],
  ['opencode/finished-turn', { summary: 'The total ignores quantity.', title: 'Fix cart totals' }],
  ['opencode/after-interrupt', { interrupted: true }],
  ['opencode/tool-running', { activity: 'executing' }],
  ['opencode/error-400', { reason: "Invalid value for 'messages': too many images." }],
])('%s gives %j at every size', (name, expected) => {
  for (const size of SIZES) expect(recorded(`${name}.${size}`), size).toMatchObject(expected);
});

test.each([
  ['qwen', '429 Too many requests.'],
  ['copilot', 'Request failed due to a transient API error'],
])('a retry of %s has its reason, however it is wrapped', (kind, reason) => {
  const retries = SAMPLES.filter(({ agent, state }) => agent === kind && state === 'retrying');
  expect(retries.map(({ name }) => recorded(name).reason)).toEqual([reason, reason]);
});

test("a question that Gemini's frame has wrapped starts at a whole word", () => {
  const { question } = recorded('gemini/rig-command-asks-long.80x24');
  expect(question.text).toBe('new packages. Continue? [Y/n]');
});

test.each([
  [['● Both work. Which do you', '  prefer?'], 'Which do you prefer?'],
  [['● Done.', '', '  Shall I commit?', '  - now', '  - later'], 'Shall I commit?'],
  [['● Why did it fail? The key was wrong.'], null],
  [['● Shall I commit?', '', '❯ /clear'], null],
])('the turn that ends with %j asks %j', (reply, asks) => {
  expect(read('claude', [...reply, '', '✻ Baked for 3s', '', ...BOX]).asks).toBe(asks);
});

test.each([
  ["You've hit your limit · resets 3pm (Europe/Oslo)", { resets: '3pm (Europe/Oslo)' }],
  ['5-hour limit reached ∙ resets 2am /upgrade to increase', { resets: '2am' }],
  ['Weekly limit reached · resets Oct 9, 10am', { resets: 'Oct 9, 10am' }],
  ["You've hit your usage limit. Try again in 4 days 2 hours.", { resets: 'in 4 days 2 hours' }],
  ['Quota exceeded.', { resets: null }],
  ['Rate limit reached. Try again in 20s.', null],
])('the error %j is the limit %j', (message, limit) => {
  expect(readLimit(message)).toEqual(limit);
});

describe('an overlay', () => {
  test.each(['claude/transcript-view-idle.80x24', 'claude/menu-help-working.45x20'])(
    '%s keeps a state that is known',
    (name) => {
      expect(recorded(name, { previous: 'working' }).state).toBe('hidden');
    },
  );

  test.each([
    'claude/transcript-view-blocked.80x24',
    'claude/scrolled-up-blocked.80x24',
    'codex/approval-fullscreen.80x24',
  ])('%s tells of a new dialog, and keeps the question of a known one', (name) => {
    expect(recorded(name, { previous: 'working' }).state).toBe('blocked');
    expect(recorded(name, { previous: 'blocked' }).state).toBe('hidden');
  });
});

describe('progress', () => {
  const progress = (name, edit = (text) => text) => {
    const recording = sample(`${name}.80x24`);
    const text = edit(recording.screen);
    return progressOf(kindNamed(recording.agent), { ...screenOf(recording), text });
  };

  test.each([
    ['claude/long-tool-run', /· Calculating… .*/, '✽ Musing… (11m 2s · ↓ 1.2k tokens)'],
    ['claude/long-tool-run', /10s/g, '12m 5s'],
    ['claude/long-tool-run', '● Building', '  Building'],
    ['claude/long-tool-run', /Use plan mode.*\n.*/, 'Try /help'],
    ['codex/tool-running', '◦ Working (5s', '• Working (10m 05s'],
    ['gemini/after-approve-tool-running', /⠴ Thinking.*4s/, '⠙ Musing (esc to cancel, 9m 3s'],
    ['gemini/after-approve-tool-running', '⊷', '⊶'],
    ['opencode/tool-running', /⠦([^]*)■■■⬝⬝⬝⬝⬝/, '⠧$1⬝⬝■■■⬝⬝⬝'],
  ])('%s stands still when %s changes', (name, from, to) => {
    const { screen } = sample(`${name}.80x24`);
    expect(screen.replace(from, to)).not.toBe(screen);
    expect(progress(name, (text) => text.replace(from, to))).toBe(progress(name));
  });

  test.each([
    ['claude/long-tool-run', '10 lines', '11 lines'],
    ['claude/streaming-text', 'at the end.', 'at the end. Then'],
    ['codex/tool-running', '2 tool calls · Running', '3 tool calls · Running'],
    ['gemini/after-approve-tool-running', 'module 5', 'module 6'],
    ['opencode/tool-running', 'case 3', 'case 4'],
  ])('%s moves when %s changes', (name, from, to) => {
    expect(progress(name, (text) => text.replace(from, to))).not.toBe(progress(name));
  });
});

describe('the version', () => {
  test.each(['claude', 'codex', 'gemini', 'opencode'])('of %s is on its first screen', (id) => {
    const recording = sample(`${id}/fresh-prompt.80x24`);
    expect(versionOf(kindNamed(id), null, screenOf(recording))).toBe(recording.version);
  });

  test.each([
    ['claude', '/home/dev/.local/share/claude/versions/2.1.34', '2.1.34'],
    ['grok', '/home/dev/.grok/downloads/grok-1.0.30-macos-aarch64', '1.0.30'],
    ['codex', '/opt/homebrew/Caskroom/codex/0.46.0/codex', '0.46.0'],
    ['codex', '/nix/store/abc-codex-0.50.1/bin/.codex-wrapped', '0.50.1'],
    ['codex', '/home/dev/.nvm/versions/node/v22.1.0/bin/codex', null],
  ])('of %s at %s is %s', (id, executable, version) => {
    expect(versionOf(kindNamed(id), run(id, { executable }), { text: '', title: '' })).toBe(
      version,
    );
  });
});
