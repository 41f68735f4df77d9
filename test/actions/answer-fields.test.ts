import { expect, test } from 'vitest';
import { classify, parseScreen } from '../../main/agents/screen/classify';
import { screenControlsOf } from '../../main/agents/controls';
import { moveTo } from '../../main/agents/controls/choose-option';
import { kindNamed } from '../agents/corpus';
import { sample } from '../agents/screens';

const REFUSED = { refusal: expect.stringContaining('text field') };

function moveToFirst(name, edit = (screen) => screen) {
  const { agent, screen, title } = sample(name);
  const [kind, view] = [kindNamed(agent), { text: edit(screen), title }];
  const [{ page }, verdict] = [parseScreen(kind, view), classify(kind, view)];
  return moveTo({ page, styled: view.text, verdict, controls: screenControlsOf(kind) }, 0);
}

const pointAt = (number, label?) => (screen) =>
  screen
    .replace('❯ 1.', '  1.')
    .replace(
      new RegExp(`  ${number}\\. (.*)(?![^]* ${number}\\. )`),
      `❯ ${number}. ${label ?? '$1'}`,
    );

test.each([
  ['claude/permission-bash-amend', 'claude/permission-bash-long'],
  ['codex/question-notes', 'codex/question-single'],
  ['opencode/question-own-answer', 'opencode/question-single'],
])('no key goes into the text field of %s', (open, closed) => {
  for (const size of ['45x20', '80x24', '120x40']) {
    expect(moveToFirst(`${open}.${size}`), size).toEqual(REFUSED);
    expect(moveToFirst(`${closed}.${size}`), size).toMatchObject({ answer: ['1'] });
  }
});

test.each([
  ['claude/permission-bash', 4, 'No, use the copy'],
  ['claude/question-single', 4, undefined],
  ['claude/question-single', 4, 'as fractions'],
  ['claude/plan-approval', 3, 'skip the tests'],
])('in %s the cursor is in a field on option %i (%s), and not on option 2', (name, at, typed) => {
  expect(moveToFirst(`${name}.80x24`, pointAt(at, typed))).toEqual(REFUSED);
  expect(moveToFirst(`${name}.80x24`, pointAt(2))).toMatchObject({ answer: ['1'] });
});
