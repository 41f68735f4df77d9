import { describe, expect, test } from 'vitest';
import { quickAnswers } from '../../main/actions/answer/quick-answers';
import { taskOfIssue, taskOfPrompt } from '../../main/actions/new/task';
import { wrongRecipientWarning, numbersIn } from '../../main/actions/send/wrong-recipient';
import { compose } from '../../main/alerts/compose';
import { optionsOf } from '../../main/model/options';

describe('a task', () => {
  test.each([
    ['  Fix: the [cart] -- totals!  ', 'fix/fix-the-cart-totals'],
    ['Add a wish list', 'feature/add-a-wish-list'],
    ['Address the padding', 'fix/address-the-padding'],
    [`${'a'.repeat(39)} b`, `fix/${'a'.repeat(39)}`],
  ])('"%s" is on %s', (prompt, branch) => {
    expect(taskOfPrompt(prompt, false).branch).toBe(branch);
  });

  test('with no Latin letters still has a slug of its own', () => {
    const slugs = ['カートを直す', 'Почини корзину 2'].map(
      (text) => taskOfPrompt(text, false).slug,
    );
    expect(slugs).toEqual(slugs.map(() => expect.stringMatching(/^task-[a-z0-9]+$/)));
    expect(slugs[0]).not.toBe(slugs[1]);
    expect(taskOfIssue({ number: 5, title: '崩溃', labels: [] }, false).branch).toBe('fix/issue-5');
  });

  test('from an issue is a fix if it is a bug, with a short body and no escapes', () => {
    const labels = [{ name: 'feature' }, { name: 'Type: Bug' }];
    const task = taskOfIssue(
      { number: 5, title: 'a\x1b[201~', body: 'z'.repeat(5000), labels },
      false,
    );
    expect(task.branch).toBe('fix/a-201');
    expect(task.message.match(/z/g)).toHaveLength(3000);
    expect(task.message).toMatch(/cut short here.*gh issue view \d+$/m);
    expect(task.message).not.toContain('\x1b');
  });
});

test.each([
  ['see #12', true],
  ['see https://example.com/shop/issues/12', true],
  ['merge origin/fix/login.', true],
  ['see #120, #7 and line 12', false],
  ['make fix/login-page from main', false],
])('"%s" is in doubt: %s', (message, isInDoubt) => {
  const target = { name: 'cart', branch: 'fix/cart', numbers: [7] };
  const others = [
    { name: 'login', branch: 'fix/login', numbers: [12, 7] },
    { name: 'shop', branch: 'main', numbers: [] },
  ];
  expect(wrongRecipientWarning(message, target, others) !== null).toBe(isInDoubt);
});

test('a number in a name is an issue only where it leads or is marked as one', () => {
  expect(['fix/42-totals', 'issue-7', 'fix/utf-8', 'v2'].flatMap(numbersIn)).toEqual([42, 7]);
});

describe('a notification', () => {
  function buttons(text: string, labels: string[], privacy = false, more = {}) {
    const options = optionsOf('permission', labels);
    const question = { id: 'q', text, complete: true, options, ...more };
    const agent = {
      id: 'a',
      name: 'shop',
      project: null,
      cwd: '/shop',
      state: 'blocked',
      question,
    };
    const alert = compose('blocked', [{ agent, dialog: 'permission' }] as never, {
      privacy,
      sound: false,
      now: 0,
    });
    return quickAnswers(alert).map(({ button, request }) => [button, request.answer.effect]);
  }
  const OPTIONS = ['Yes', 'Yes, and switch to auto mode', 'No'];

  test('finds allow and deny by their words', () => {
    const longer = ['Yes', 'Yes, and don’t ask again', 'Yes, and switch to auto mode', 'No'];
    expect(buttons('ls', OPTIONS).flat()).toEqual(['Allow once', 'allow', 'Deny', 'deny']);
    expect(buttons('ls', longer).flat()).toEqual(['Allow once', 'allow', 'Deny', 'deny']);
    expect(buttons('ls', OPTIONS.slice(1))).toEqual([]);
  });

  test('has no buttons unless it shows the whole request', () => {
    expect(buttons(`ls ${'x'.repeat(200)}`, OPTIONS)).toEqual([]);
    expect(buttons('a\nb\nc\nd\ne', OPTIONS)).toEqual([]);
    expect(buttons('ls', OPTIONS, true)).toEqual([]);
    expect(buttons('ls', OPTIONS, false, { complete: false })).toEqual([]);
    expect(buttons(`${'x'.repeat(90)}\n${'y'.repeat(50)}\nrm -rf z`, OPTIONS)).toEqual([]);
    expect(buttons('ls a\u00a0b\u{e0041}', OPTIONS)).toEqual([]);
  });

  test('has no buttons if a denial would have to be confirmed', () => {
    expect(buttons('ls', OPTIONS, false, { deniesOthers: 1 })).toEqual([]);
  });

  test('has no buttons for a command that runs in another folder', () => {
    const within = (cwd) => buttons('rm *', OPTIONS, false, { body: { form: 'command', cwd } });
    expect([within('/shop').length, within('/etc').length]).toEqual([2, 0]);
  });
});
