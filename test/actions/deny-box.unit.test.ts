// Denials on recorded screens of opencode. Each input brings up the next screen.
import { expect, test } from 'vitest';
import { answerByKeys } from '../../main/actions/answer/by-keys';
import { screenControlsOf } from '../../main/agents/controls';
import { classify, parseScreen } from '../../main/agents/screen/classify';
import { kindNamed } from '../agents/corpus';
import { sample } from '../agents/screens';

const recording = (name: string) => sample(`opencode/${name}.80x24`).screen;
const [ASKED, BOX, NEXT, OVER] = [
  ...['subagent-approval', 'approval-reject-feedback', 'approval-command', 'after-deny'],
].map(recording);
const FILLED = BOX.replace(/ {7}( +enter confirm)/, '  Do no$1');
const [ESCAPE, ENTER] = [{ keys: ['Escape'] }, { keys: ['Enter'] }];

function deny(screens: string[], reason?: string, id = 'opencode') {
  const [kind, inputs] = [kindNamed(id), []];
  const snapshot = async () => {
    const text = screens[inputs.length];
    const view = { text, styled: text, title: '' };
    return { view, page: parseScreen(kind, view).page, verdict: classify(kind, view), box: null };
  };
  const agent = {
    ...{ kind, controls: screenControlsOf(kind), pane: {}, snapshot, snapshotForTyping: snapshot },
    type: async (_, input) => void inputs.push(input),
    press: async (_, key) => void inputs.push({ keys: [key] }),
    async watch(_, settled) {
      const look = await snapshot();
      for (let tries = 0; tries < 3 && !settled(look);) tries++;
      return look;
    },
  };
  const choice = { type: 'deny', index: 2, label: 'Reject', reason } as const;
  const unsent = snapshot().then(({ verdict }) =>
    answerByKeys(agent, verdict.question, choice, () => undefined),
  );
  return { inputs, unsent };
}

const withSidebar = (screen: string) =>
  `${screen.trimEnd()}\n  ┃`
    .split('\n')
    .map((line, at, all) => line.padEnd(120) + (at < all.length - 1 ? 'LSP' : '• Kilo 7.7.7'))
    .join('\n');

test.each([
  ['is confirmed', [ASKED, BOX, OVER], undefined, [ESCAPE, ENTER]],
  ['takes the reason', [ASKED, BOX, FILLED, OVER], 'Do no', [ESCAPE, { paste: 'Do no' }, ENTER]],
  [
    'takes a reason that pushes its hints out of the pane',
    [ASKED, BOX, BOX.replace(/ +enter confirm[^]*/, '  Do no\n  ┃  more'), OVER],
    'Do no',
    [ESCAPE, { paste: 'Do no' }, ENTER],
  ],
  ['is left for the next request', [ASKED, BOX, BOX, NEXT], undefined, [ESCAPE, ENTER, ESCAPE]],
])('the box that a denial opens %s', async (_, screens, reason, wanted) => {
  const { inputs, unsent } = deny(screens, reason);
  expect(await unsent).toBeNull();
  expect(inputs).toEqual(wanted);
});

test('the box is found beside the sidebar of Kilo', async () => {
  const { inputs, unsent } = deny([ASKED, withSidebar(BOX), OVER], undefined, 'kilo');
  await unsent;
  expect(inputs).toEqual([ESCAPE, ENTER]);
});

test.each([
  ['no dialog', OVER],
  ['the next request', NEXT],
  [
    'a request that quotes the box',
    NEXT.replace(/┃ {2}\$ .*(?![^]*┃ {2}\$ )/, '┃  △ Reject permission'),
  ],
])('Enter is not pressed at %s, and the reason is still to send', async (_, screen) => {
  const { inputs, unsent } = deny([ASKED, screen], 'Do no');
  expect(await unsent).toBe('Do no');
  expect(inputs).toEqual([ESCAPE]);
});

test.each([
  ['holds a text already', [ASKED, FILLED], undefined],
  ['gives way to a request during the paste', [ASKED, BOX, NEXT], 'Do no'],
  ['drops the Enter', [ASKED, BOX, BOX, ASKED], undefined],
])('a denial fails if the box %s', async (_, screens, reason) => {
  const { inputs, unsent } = deny(screens, reason);
  await expect(unsent).rejects.toThrow('may not be denied');
  expect(inputs).toHaveLength(screens.length - 1);
});
