// Sketches of each kind's screens, also in the wording of older releases.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KINDS } from './corpus';
import { BOX, boxed, read, RULE, SAMPLES } from './screens';

const ruled = (prompt) => [RULE, prompt, RULE];
const OPENCODE_BOX = ['  ┃', '  ┃  Build · Model', '  ╹▀▀▀▀▀▀▀▀▀▀'];

const SKETCHES = {
  claude: [
    ['idle', ['∷ API Error: 400 an old one', '  Jump to bottom (ctrl+end) ↓', ...BOX]],
    ['idle', ['⏺ Done.', ...boxed('> '), '  ? for shortcuts']],
    ['working', ['✻ Musing… (4s · esc to interrupt)', ...boxed('> ')]],
    ['blocked', boxed('Bash command', '  ls', 'Do you want to proceed?', '❯ 1. Yes', '  2. No')],
    ['error', ['> go', "  ⎿  You've hit your limit · resets 3pm", '', ...BOX]],
    ['idle', ['⏺ Bash(ls)', '  ⎿  Error: no such file', '', ...BOX]],
    [
      'retrying',
      [
        '> go',
        '  ⎿  API Error (529) · Retrying in 4 seconds… (attempt 2/10)',
        '',
        '✻ Musing…',
        ...BOX,
      ],
    ],
  ],
  codex: [
    ['idle', ['• Working (4s • esc to interrupt)', '', '  Worked for 1s • 11:55', ...ruled('›')]],
    ['idle', ['• Done.', ...ruled('›'), '  ~/shop · esc to interrupt', '  ? for shortcuts']],
    ['idle', ['• Done.', '', '› Ask for more', '', '  80% context left']],
    [
      'working',
      ['• Working (4s • esc to interrupt)', '', '› Ask for more', '', '  80% context left'],
    ],
    ['blocked', ['▌ Allow command?', '▌ ls']],
  ],
  gemini: [
    ['idle', ['✦ Done.', '', ...boxed('>   Type your message'), '~/shop  no sandbox']],
    ['working', ['⠏ Musing (esc to cancel, 2s)', '', 'Using: 1 GEMINI.md file', ...boxed('> ')]],
    ['idle', ['✦ Done.', '▀'.repeat(60), ' >   Type your message', '▄'.repeat(60), ' ~/shop']],
    ['blocked', boxed('? Edit a.js: x => y', 'Apply this change?', '● 1. Yes, allow once')],
  ],
  grok: [
    ['idle', ['     Done.', ...boxed('❯ '), '  Ctrl+x:shortcuts']],
    ['working', ['  ⠋ Thinking 2s   [stop]', ...boxed('❯ ')]],
    ['blocked', ['  ⠋ Run ls  [stop]', '  ┃  1 (●) Yes', '  ┃  2 (○) No, reject', '  1/2:select']],
  ],
  pingme: [
    ['working', ['✻ Musing… (4s)', ...BOX]],
    [
      'blocked',
      ['  $ ls', '', '› 1. Yes', '  2. No', '', '  Press enter to confirm or esc to cancel'],
    ],
    ['working', ['  ⠋ Thinking 2s   [stop]', ...boxed('❯ '), '  Ctrl+x:shortcuts']],
  ],
  agy: [
    ['idle', ['  Done.', ...ruled('>'), '? for shortcuts']],
    ['working', ['⣾  Generating...', ...ruled('>')]],
    ['blocked', ['Requesting permission for: ls', '> 1. Yes', '  2. No', 'esc to cancel']],
  ],
  aider: [
    ['idle', ['Done.', 'architect>']],
    ['working', ['> go', '░█ Waiting for a-model']],
    ['blocked', ['Add file to the chat? (Y)es/(N)o [Yes]:']],
    ['idle', ['Add file to the chat? (Y)es/(N)o [Yes]: y', '>']],
  ],
  amp: [
    ['idle', ['  Done.', ...boxed('')]],
    ['working', [...boxed(''), ' Running tools   Esc to cancel']],
    ['blocked', boxed('Run this command?', 'ls', 'Approve [Alt+1]')],
  ],
  cline: [['blocked', ['Let Cline use this tool?', '  Yes  No']]],
  copilot: [
    ['idle', [' ● Done.', ...ruled('❯ ')]],
    ['working', [' ∙ Thinking (Esc to cancel)', '', ' ~/shop', ...boxed('> ')]],
    ['blocked', boxed('Do you want to allow this access?', '❯ 1. Yes', '  2. No')],
  ],
  crush: [
    ['idle', ['  > Ready!', '::: ']],
    ['working', ['  > Working!', '::: ']],
    ['blocked', boxed('Permission Required', 'ls', 'Allow   Allow for Session   Deny')],
  ],
  cursor: [
    ['idle', ['  Done.', '', '  → Add a follow-up', '', '  A model    Run Everything']],
    ['working', ['  → Add a follow-up     ctrl+c to stop', '', '  A model']],
    ['blocked', ['  Write to this file?', '  → Proceed (y)', '    Skip (esc or n)']],
  ],
  devin: [
    ['idle', ruled('❭ Ask Devin')],
    ['working', ruled('❭ Guide Devin while it works')],
    ['blocked', ['Run ls?', '❭ 1 Yes (Approve once)', '  2 No']],
  ],
  droid: [
    ['idle', ['Done.', ...boxed('> ')]],
    ['working', ['⠋ Streaming (Press ESC to stop)', ...boxed('> ')]],
    ['blocked', ['Run ls?', '> Yes, allow', '  No, cancel', 'Enter to select']],
  ],
  goose: [
    ['idle', ['◇  Goose would like to call the above tool', '│  Allow', '( O)>']],
    ['working', ['( O)> go', '◐  Pondering']],
    ['blocked', ['◆  Goose would like to call the above tool, do you allow?', '│  ● Allow', '└']],
  ],
  hermes: [
    ['idle', ['Done.', ...BOX]],
    ['working', ruled('❯ msg=interrupt')],
    ['blocked', boxed('ls', '❯ Allow once', '  Deny')],
  ],
  kilo: [
    ['idle', OPENCODE_BOX],
    ['working', [...OPENCODE_BOX, '   ■■⬝⬝⬝⬝⬝⬝  esc interrupt']],
    ['blocked', ['  ┃  △ Permission required', '  ┃   Allow once   Allow always   Reject']],
  ],
  kimi: [
    ['idle', [' ● Done.', ...boxed('> '), ' A model thinking']],
    ['working', ['  🌓 · Tip: try /help', ...boxed('> ')]],
    ['blocked', [' Run this command?', ' ▶ 1. Approve', '   2. Reject', ' ↵ confirm']],
  ],
  kiro: [
    ['idle', ['Allow this action? [y/n/t]:', '[dev] > y', 'Done.', '[dev] >']],
    ['working', [' Kiro is working']],
    ['blocked', ['Allow this action? [y/n/t]:', '', '[dev] >']],
    ['blocked', [' shell requires approval', ' ❯ Yes', '   No']],
  ],
  maki: [
    ['idle', [' [BUILD] a-model']],
    ['working', [' ⠋ [BUILD] a-model']],
    ['blocked', ['Permission required', 'ls', 'y allow  n deny', ' ⠋ [BUILD]']],
  ],
  mastracode: [['idle', boxed('> ')]],
  omp: [
    ['idle', [' Done.', '╭── π ──────╮', '╰─         ─╯']],
    ['working', [' ⠋ Working… ⟦esc⟧', '╭── π ──────╮', '╰─         ─╯']],
    ['blocked', [' ⠋ Working… ⟦esc⟧', ...boxed('Which?', '❯ ○ One', 'Enter select · Esc cancel')]],
  ],
  pi: [
    ['idle', [' Done.', '', ...ruled(''), '~/shop']],
    ['working', [' ⠋ Working...', '', ...ruled(''), '~/shop']],
    [
      'blocked',
      [' ⠋ Working...', RULE, ' Run it?', ' → Yes', '', ' ↑↓ navigate  enter select', RULE],
    ],
  ],
  qodercli: [
    ['idle', boxed('> ')],
    ['working', ['⠋ Thinking (esc to cancel, 2s)', ...boxed('> ')]],
    ['blocked', ['Permission required', 'Allow once or always?']],
  ],
  qwen: [
    ['idle', ['  ● Done.', ...ruled('>   Type your message')]],
    ['working', ['  ⠋ Musing (2s · esc to cancel)', ...ruled('>   Type your message')]],
    ['blocked', ['  Run ls?', '  › 1. Yes, allow once', '    2. No']],
  ],
};

const CASES = Object.entries(SKETCHES).flatMap(([kind, sketches]) =>
  sketches.map(([state, lines]) => ({ kind, state, lines })),
);

test.each(CASES)('$kind is $state at $lines.0', ({ kind, state, lines }) => {
  expect(read(kind, lines).state).toBe(state);
});

test.each(CASES)('$kind stays $state under a quoted dialog', ({ kind, state, lines }) => {
  const quoted = ['  Do you want to proceed? [y/n]', '  Error: esc to interrupt', ''];
  expect(read(kind, [...quoted, ...lines, '', '']).state).toBe(state);
});

test('every built-in kind has sketches or recordings', () => {
  const bare = KINDS.filter(
    ({ id, builtIn }) => builtIn && !(id in SKETCHES) && !SAMPLES.some(({ agent }) => agent === id),
  );
  expect(bare.map(({ id }) => id)).toEqual([]);
});

test('the manual says how each kind was verified', () => {
  const manual = readFileSync(
    new URL('../../docs/reference/detection.md', import.meta.url),
    'utf8',
  );
  const rows = manual.replace(/ +/g, ' ').toLowerCase();
  for (const { id, label, verification } of KINDS.filter(({ builtIn }) => builtIn)) {
    const how = [verification.level, verification.version].filter(Boolean).join(', ');
    expect(rows).toContain(`| \`${id}\` | ${label.toLowerCase()} | ${how} |`);
  }
});
