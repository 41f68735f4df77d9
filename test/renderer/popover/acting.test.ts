import { beforeEach, describe, expect, test } from 'vitest';
import { CHOICES, launch } from '../support/replies';
import { usePage } from '../support/use-page';
import { agent, board, MORNING, MORNING_QUEUE, question, view } from '../support/views';

const { ui, role, button, entry, sees, expectSent } = usePage('popover');
const only = (one, queued = true) => view({ board: board([one], queued ? [one.id] : []) });
const asking = (question, changes = {}) =>
  agent('shop/checkout', { state: 'blocked', question, ...changes });
const YES = { id: 'checkout', question: 'q', answer: { by: 'option', option: 1, label: 'Yes' } };
const NO = { ...YES, answer: { by: 'option', option: 2, label: 'No' } };

beforeEach(async () => {
  await ui.page.mouse.move(5, 5);
  await ui.load(view({ board: board(MORNING, MORNING_QUEUE) }));
});

describe('answering', () => {
  test('a double click sends one answer, with the question and the label, and no jump', async () => {
    const release = await ui.hold('answer');
    await button('Deny').dblclick();
    await expectSent('answer', [NO]);
    expect(await button('Allow').isDisabled()).toBe(true);
    await release({ ok: false, message: 'That dialog has gone. Nothing was sent.' });
    await entry('need', 'checkout').getByRole('alert').getByText('Nothing was sent').waitFor();
    expect(await button('Allow').isEnabled()).toBe(true);
    expect(await ui.sent('answer')).toEqual([NO]);
    expect(await ui.sent('jump')).toEqual([]);
  });

  test('a dialog that has just replaced another takes no click, and then does', async () => {
    await ui.page.evaluate(() => {
      const need = document.querySelector('.need');
      new MutationObserver(() => need.querySelector('.options button').click()).observe(need, {
        childList: true,
        subtree: true,
      });
    });
    await ui.push(only(asking({ ...question('rm -rf build', 'Yes', 'No'), id: 'next' })));
    await sees('rm -rf build');
    await button('Deny').click();
    await expectSent('answer', [{ ...NO, question: 'next' }]);
  });

  test('Ctrl and a digit answer the selected need, and a bare digit only filters', async () => {
    for (const key of ['2', 'Backspace']) await ui.page.keyboard.press(key);
    await expect.poll(() => button('Allow').isEnabled()).toBe(true);
    for (const key of ['Control+7', 'Control+1']) await ui.page.keyboard.press(key);
    await expectSent('answer', [YES]);
  });

  test('a denial that takes other requests with it is confirmed first', async () => {
    await ui.load(only(asking({ ...question('npm test', 'Yes', 'No'), deniesOthers: 2 })));
    await button('Deny').click();
    await sees('It can deny 2 other open requests too.');
    await button('Cancel').click();
    await button('Deny').click();
    await button('Deny all').click();
    await expectSent('answer', [{ ...NO, confirmed: true }]);
  });

  test('no word of a long option is cut off', async () => {
    await ui.load(only(asking(question('npm test', 'Yes', `Yes, and ${'always '.repeat(30)}`))));
    await button('More').click();
    const cut = await ui.page
      .locator('.more-answers button')
      .evaluateAll((all) =>
        all.map(
          (each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth,
        ),
      );
    expect(cut).toEqual([false]);
  });

  test('a muted agent, which is not in the queue, is answered from its details', async () => {
    await ui.load(only(asking(question('npm test', 'Yes', 'No'), { muted: true }), false));
    await ui.reply('getDetails', { ok: false, message: 'Nothing to read.' });
    await button('Details of checkout').click();
    await button('Answer…').click();
    await button('Allow').click();
    await expectSent('answer', [YES]);
  });
});

describe('a message', () => {
  const box = () => role('textbox', 'Message');
  async function write(text) {
    await button('Message docs').click();
    await box().fill(text);
  }

  test('goes once and unchanged, and then says what the agent did', async () => {
    const release = await ui.hold('send');
    await ui.serve({ followUp: { outcome: 'working', message: 'It started working.', lines: [] } });
    await write(' "a" $(b)');
    for (const key of ['Enter', 'c', 'Control+Enter', 'Control+Enter'])
      await ui.page.keyboard.press(key);
    await button('Sending…').waitFor();
    await release({ ok: true, value: { status: 'sent', queued: false } });
    await sees('Sent. It started working.');
    expect(await ui.sent('send')).toEqual([{ id: 'docs', text: ' "a" $(b)\nc', confirmed: false }]);
    expect(await box().inputValue()).toBe('');
  });

  test.each([
    [{ ok: false, message: 'It shows a dialog.' }, 'It shows a dialog.'],
    [
      { ok: true, value: { status: 'failed', message: 'Lost.', lines: ['> last line'] } },
      '> last line',
    ],
  ])('is kept after %j, even through a hiding', async (outcome, shown) => {
    await ui.reply('send', outcome);
    await write('Keep me');
    await button('Send').click();
    await sees(shown);
    await ui.show();
    await role('img', 'You have an unsent message', entry('row', 'docs')).waitFor();
    await button('Message docs').click();
    expect(await box().inputValue()).toBe('Keep me');
    expect(await ui.sent('followUp')).toEqual([]);
  });

  test('is confirmed only by the button, and only for the text that was questioned', async () => {
    await ui.serve({ send: { status: 'confirm', message: '#42 belongs to api/auth.' } });
    await write('Fix #42');
    await button('Send').click();
    await sees('#42 belongs to api/auth.');
    await box().fill('Fix #42 now');
    await button('Send anyway').waitFor({ state: 'detached' });
    await button('Send').click();
    await button('Send anyway').click();
    await expect
      .poll(async () => (await ui.sent('send')).map(({ confirmed }) => confirmed))
      .toEqual([false, false, true]);
  });

  test('takes a saved action after what was typed, and sends nothing by itself', async () => {
    await ui.serve({
      savedActions: [
        { name: 'Rebase', text: 'Rebase fix/a.', unavailable: null },
        { name: 'Review', text: null, unavailable: 'It has no pull request.' },
      ],
    });
    await write('First this.');
    await button('Rebase').click();
    await expect.poll(() => box().inputValue()).toBe('First this.\n\nRebase fix/a.');
    expect(await button('Review').isDisabled()).toBe(true);
    expect(await ui.sent('send')).toEqual([]);
  });

  test('replies to a question in prose, and Esc only leaves the box', async () => {
    await ui.load(only(agent('shop/docs', { state: 'done', question: question('Which one?') })));
    await ui.serve({ send: { status: 'failed', message: 'Lost.', lines: [] } });
    await entry('need', 'docs').getByText('Which one?').waitFor();
    await ui.page.keyboard.press('Control+r');
    await ui.page.keyboard.type('The first?');
    await ui.page.keyboard.press('Escape');
    await button('Send').click();
    await expectSent('send', [{ id: 'docs', text: 'The first?', confirmed: false }]);
    await sees('Lost.');
    expect(await role('textbox', 'Reply').inputValue()).toBe('The first?');
    expect(await ui.sent('hidePopover')).toEqual([]);
  });
});

describe('a new agent', () => {
  const plan = { task: '#42', kind: 'claude', host: 'local', folder: '~/git/api', bypass: false };
  const bypass = () => ui.page.getByRole('checkbox', { name: 'Bypass permissions' });
  const choose = (name, option) => ui.page.getByRole('combobox', { name }).selectOption(option);
  beforeEach(async () => {
    await ui.serve({ launchChoices: CHOICES, startAgent: launch([]) });
    await button('New agent').click();
    await role('textbox', 'Task').fill('#42');
  });

  test('starts without bypass, shows each step, and is found again from the list', async () => {
    await ui.serve({ launches: [launch(['done', 'running'])] });
    await button('Start agent').click();
    await role('listitem', 'Check that the name is free: Running').waitFor();
    expect(await ui.sent('startAgent')).toEqual([plan]);
    await ui.show();
    await button('Show').click();
    await ui.serve({ launches: [launch(['done', 'done', 'running'])] });
    await role('listitem', 'Make the worktree: Running').waitFor();
    await button('Cancel').click();
    await expectSent('cancelLaunch', [{ launch: 'l1' }]);
  });

  test('bypasses only for the kind that it was ticked for', async () => {
    await bypass().check();
    await choose('Agent', 'pi');
    await bypass().waitFor({ state: 'detached' });
    await choose('Agent', 'Codex');
    expect(await bypass().isChecked()).toBe(false);
    await bypass().check();
    await choose('Host', 'buildbox');
    await button('Start agent').click();
    await expectSent('startAgent', [
      { ...plan, kind: 'codex', host: 'buildbox', folder: '/home/dev/git/infra', bypass: true },
    ]);
  });

  test('that failed gives its task back, with bypass off again', async () => {
    const failed = { status: 'failed', task: '#42', message: 'fix/login is taken.' };
    await ui.serve({ launches: [launch(['done', 'failed'], failed)] });
    await bypass().check();
    await button('Start agent').click();
    await sees('fix/login is taken.');
    await button('Edit and try again').click();
    expect(await role('textbox', 'Task').inputValue()).toBe('#42');
    expect(await bypass().isChecked()).toBe(false);
    await expectSent('clearLaunch', [{ launch: 'l1' }]);
  });
});

test('Stop asks first, and neither Enter nor Esc is a yes', async () => {
  const ask = async () => {
    await button('Actions for docs').click();
    await role('menuitem', 'Stop…').click();
    await role('alertdialog', 'Stop shop/docs?').waitFor();
  };
  for (const key of ['Enter', 'Escape']) {
    await ask();
    await ui.page.keyboard.press(key);
    await ui.page.locator('dialog').waitFor({ state: 'detached' });
  }
  for (const name of ['stop', 'jump', 'hidePopover']) expect(await ui.sent(name)).toEqual([]);
  await ask();
  await button('Stop').click();
  await expectSent('stop', [{ id: 'docs' }]);
});
