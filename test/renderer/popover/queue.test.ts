// Working through the queue: every form of request, and every kind of answer.
import { beforeEach, expect, test } from 'vitest';
import { asking, CURRENCIES, NEEDS, REPLY, STORAGE } from '../support/needs';
import { usePage } from '../support/use-page';
import { agent, board, question, view } from '../support/views';

const { ui, role, button, entry, sees, expectSent } = usePage('popover');
const [checkout, auth, webhooks, billing, issues] = NEEDS;
const queued = (...agents) =>
  view({
    board: board(
      agents,
      agents.map(({ id }) => id),
    ),
  });
const answers = async () => (await ui.sent('answer')).map(({ answer }) => answer);
const expectAnswers = (expected) => expect.poll(answers).toEqual(expected);
const ready = (locator) => expect.poll(() => locator.isEnabled()).toBe(true);
const press = (key) => ui.page.keyboard.press(key);
const finished = agent('shop/docs', { state: 'done' });

async function showReply(text) {
  await ui.load(view());
  await ui.serve({ getLastReply: { text, complete: true } });
  await ui.push(queued(finished));
  await ui.page.locator('.markdown:not(.unfinished)').waitFor();
}

beforeEach(() => ui.page.mouse.move(5, 5));

test('eight needs are in view, and after an answer the next opens with Allow in the same place', async () => {
  await ui.load(queued(...NEEDS));
  await ready(button('Allow'));
  const [last, foot] = await Promise.all(
    [entry('need', 'blog'), ui.page.locator('footer')].map((each) => each.boundingBox()),
  );
  expect(last.y + last.height).toBeLessThanOrEqual(foot.y);
  const place = await button('Allow').boundingBox();

  await press('Control+y');
  await expectAnswers([{ by: 'option', option: 1, label: 'Yes' }]);
  await ui.page.evaluate(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('[data-agent=auth] .options')) return;
      observer.disconnect();
      const init = { key: 'y', code: 'Other', ctrlKey: true, bubbles: true };
      for (const type of ['keydown', 'keyup'])
        document.body.dispatchEvent(new KeyboardEvent(type, init));
    });
    observer.observe(document.body, { subtree: true, childList: true });
  });
  await ui.push(queued(...NEEDS.slice(1)));
  await ready(button('Allow', entry('need', 'auth')));
  expect(await button('Allow').boundingBox()).toEqual(place);
  await press('Control+d');
  await expect
    .poll(async () => (await ui.sent('answer')).map(({ id, answer }) => `${id} ${answer.label}`))
    .toEqual(['checkout Yes', 'auth No']);
});

test('the number of a lasting right only shows it, and Enter then chooses nothing', async () => {
  await ui.load(queued(checkout));
  await ready(button('Allow'));
  await press('Control+3');
  const lasting = button('Yes, and switch to auto mode Lasting');
  await ready(lasting);
  await press('Enter');
  expect(await answers()).toEqual([]);
  await press('Control+3');
  await expectAnswers([{ by: 'option', option: 3, label: 'Yes, and switch to auto mode' }]);
});

test.each([
  ['Reason', auth],
  ['Feedback', webhooks],
])('%s goes with a denial, and no key in its box is a shortcut', async (name, need) => {
  await ui.load(queued(need, checkout));
  await ready(button('Allow'));
  await press('Control+r');
  await role('textbox', name).pressSequentially('Why?');
  for (const key of ['Control+y', 'Control+1', 'Control+d', 'ArrowDown', 'Control+Enter'])
    await press(key);
  await expectAnswers([{ by: 'effect', effect: 'deny', text: 'Why?' }]);
  await expect.poll(async () => (await ui.sent('saveDrafts')).at(-1).texts).toEqual([]);
});

test('typing that goes on after its request has gone does nothing, and the text is kept', async () => {
  await ui.load(queued(auth));
  await button('Reason…').click();
  await role('textbox', 'Reason').fill('Not yet');
  // The keys follow the change at once, however slow the machine is.
  await ui.page.evaluate(() => {
    const box = document.querySelector('textarea');
    const key = (target, key) =>
      target.dispatchEvent(
        Object.defineProperty(new KeyboardEvent('keydown', { key, bubbles: true }), 'timeStamp', {
          value: 1,
        }),
      );
    key(box, 't');
    const observer = new MutationObserver(() => {
      if (box.isConnected) return;
      observer.disconnect();
      for (const each of ['?', 'Enter']) key(document.body, each);
    });
    observer.observe(document.body, { subtree: true, childList: true });
  });
  await ui.push(queued({ ...auth, question: { ...auth.question, id: 'next' } }));
  await sees('Unsent message to api/auth');
  await ready(button('Allow'));
  expect(await ui.sent('jump')).toEqual([]);
});

test('a form is filled in by keys, and sent once as a whole', async () => {
  await ui.load(queued(billing));
  await ready(ui.page.getByRole('radio').first());
  await press('Control+3');
  await sees('Question 2 of 2');
  await press('Control+Shift+P');
  await ready(ui.page.getByRole('radio').nth(1));
  await press('Control+2');
  await ready(ui.page.getByRole('checkbox').first());
  for (const key of ['Control+3', 'Control+1', 'Control+r']) await press(key);
  await role('textbox', 'Your own answer').pressSequentially('Krona');
  expect(await ui.page.getByRole('checkbox', { checked: true }).count()).toBe(2);
  await ready(button('Submit'));
  await press('Enter');
  await expectAnswers([
    { by: 'form', answers: [{ options: [2] }, { options: [1, 3], text: 'Krona' }] },
  ]);
});

test('a half-filled form outlasts a look at another need, and the hiding of the popover', async () => {
  await ui.load(queued(billing, auth));
  await ready(ui.page.getByRole('radio').first());
  await press('Control+3');
  await ui.page.getByRole('checkbox').first().click();
  await ui.page.mouse.move(5, 5);
  await press('ArrowDown');
  await ready(button('Allow', entry('need', 'auth')));
  await ui.show();
  await sees('Question 2 of 2');
  await button('Submit').click();
  await expectAnswers([{ by: 'form', answers: [{ options: [3] }, { options: [1] }] }]);
});

const dispatch = (...events) =>
  ui.page.evaluate((inits) => {
    for (const init of inits) {
      for (const type of ['keydown', 'keyup'])
        document.activeElement.dispatchEvent(new KeyboardEvent(type, { ...init, bubbles: true }));
    }
  }, events);

test.each(['zy', 'ZY', 'ян'])('Redo after Undo does not allow, with the keys %s', async (keys) => {
  await ui.load(queued(checkout));
  await ready(button('Allow'));
  await dispatch(
    { key: keys[0], code: 'KeyZ', ctrlKey: true },
    { key: keys[1], code: 'KeyY', ctrlKey: true },
  );
  await button('Deny').click();
  await expectAnswers([expect.objectContaining({ label: 'No' })]);
});

test('the Esc that cancels an input method leaves the box for a reason open', async () => {
  await ui.load(queued(auth));
  await button('Reason…').click();
  await role('textbox', 'Reason').focus();
  await dispatch({ key: 'Escape', isComposing: true });
  await ui.page.keyboard.type('Later');
  expect(await role('textbox', 'Reason').inputValue()).toBe('Later');
});

test('the next need opens after a form whose summary was on the board meanwhile', async () => {
  const asked = asking('a/b', { form: 'questions', questions: [STORAGE] }, []);
  const summary = { ...asked.question, id: 'summary', body: undefined, text: 'Storage: Floats' };
  await ui.load(queued(asked, auth));
  const release = await ui.hold('answer');
  await ready(button('Keep floats'));
  await press('Control+2');
  await ui.push(queued({ ...asked, question: summary }, auth));
  await release({ ok: true });
  await sees('Storage: Floats');
  await ui.push(
    view({ board: board([{ ...asked, state: 'working', question: null }, auth], [auth.id]) }),
  );
  await ready(button('Allow', entry('need', 'auth')));
});

test('an answer that fails after its form has turned a page still says so', async () => {
  await ui.load(queued(checkout));
  const release = await ui.hold('answer');
  await button('Allow').click();
  await ui.push(queued({ ...checkout, question: { ...billing.question, id: 'page-2' } }));
  await ui.page.locator('[role=radio]:disabled').first().waitFor();
  await release({ ok: false, message: 'It stopped after 1 of 2 answers.' });
  await sees('Your answer to shop/checkout: It stopped after 1 of 2 answers.');
});

test('a failure outlasts the hiding of the popover, and does not stand under another request', async () => {
  await ui.load(queued(checkout, auth));
  const release = await ui.hold('answer');
  await button('Deny').click();
  await ui.push(queued(auth));
  await ui.show();
  await ready(button('Allow', entry('need', 'auth')));
  await release({ ok: false, message: 'The reason did not reach it.' });
  await sees('Your answer to shop/checkout: The reason did not reach it.');
  expect(await ui.page.locator('.refusal').count()).toBe(0);
  await button('Close').click();
  await role('alert').waitFor({ state: 'detached' });
});

test('what was ticked or typed for one request is not there for the next', async () => {
  const form = (id) => {
    const one = asking('a/b', { form: 'questions', questions: [CURRENCIES] }, []);
    return queued({ ...one, question: { ...one.question, id } });
  };
  await ui.load(form('first'));
  await ui.page.getByRole('checkbox').first().click();
  await role('textbox', 'Your own answer').fill('Krona');
  await ui.push(form('second'));
  await sees('Unsent message to a/b');
  expect(await role('textbox', 'Your own answer').inputValue()).toBe('');
  expect(await ui.page.getByRole('checkbox', { checked: true }).count()).toBe(0);
});

test('one question is answered in one step, or by typing in place of its text option', async () => {
  await ui.load(queued(asking('a/b', { form: 'questions', questions: [STORAGE] }, [])));
  await button('Keep floats').click();
  await expectAnswers([{ by: 'form', answers: [{ options: [3] }] }]);

  const onScreen = { ...question('Which?', 'Red', 'Type something.'), type: 'question' };
  await ui.load(queued(agent('a/b', { state: 'blocked', question: onScreen })));
  await role('textbox', 'Your own answer').fill('Blue');
  expect(await button('Type something.').count()).toBe(0);
  await button('Submit').click();
  await expectAnswers([{ by: 'form', answers: [{ options: [], text: 'Blue' }] }]);
});

test('an option of a question that begins with "No" is not chosen unseen', async () => {
  const asked = question('Back up first?\n…', 'Yes', 'No, drop the table');
  const cut = { ...asked, type: 'question', complete: false, missing: 'part' };
  await ui.load(queued(agent('a/b', { state: 'blocked', question: cut })));
  await ready(button('Open pane'));
  expect(await button('No, drop the table').isDisabled()).toBe(true);
});

test('with no pane, a request is shown with the jump, unless it has a channel', async () => {
  await ui.load(queued(issues));
  await sees('Broken footer link');
  await button('Jump to it').click();
  await expectSent('jump', [{ id: 'issues' }]);
  expect(await button('Allow').count()).toBe(0);
  await ui.push(queued({ ...issues, question: { ...issues.question, hasChannel: true } }));
  await button('Allow').waitFor();
});

test('a command shows each character that hides or reorders text', async () => {
  const command = 'ls\t\u202e#\u200b\u00a0\r\x1b\u{e0041}\u3164 é';
  await ui.load(
    queued(asking('a/b', { form: 'command', command, cwd: null, description: null }, ['Yes'])),
  );
  expect(await ui.page.locator('.request').textContent()).toBe(
    'ls\tU+202E#U+200BU+00A0U+000DU+001BU+E0041U+3164 é',
  );
});

test('Markdown drops no text and makes no HTML, and only a web link opens, on a click', async () => {
  await showReply(
    [
      REPLY.text,
      '<img src=x><!-- comment -->',
      '[a](javascript:alert(1)) [b](file:///etc) [c](https://bank.test@evil.test) ![d](https://pic.test/)',
      `${'> '.repeat(80)}deep`,
      '[unused]: https://defined.test',
      '| one |\n|-|\n| cell | extra |',
    ].join('\n\n'),
  );
  const reply = role('region', 'Its last reply');
  expect(await reply.locator('strong').innerText()).toBe('guide to refunds');
  const text = await reply.textContent();
  for (const part of ['<img src=x><!-- comment -->', 'file:///etc', 'defined.test', 'extra']) {
    expect(text).toContain(part);
  }
  expect(await reply.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  expect(await ui.page.locator('img').count()).toBe(0);
  expect(await reply.getByRole('link').allTextContents()).toEqual(['Image: d https://pic.test/']);
  expect(await ui.sent('openLink')).toEqual([]);
  // A need that has just appeared takes no click.
  await ready(button('Dismiss'));
  await reply.getByRole('link').click();
  await expectSent('openLink', [{ url: 'https://pic.test/' }]);
  const refusal = await ui.page.evaluate("panelight.request('openLink', { url: 'file:///etc' })");
  expect(refusal).toMatchObject({ ok: false });
});

test('paths, globs and sums keep the marks that Markdown uses for emphasis', async () => {
  const lines = [
    'Copy ~/a to b:~/c, in 2~3 s or 4~5 s',
    'Edit pkg/__init__.py and __main__.py',
    'It is 2*3*4, or 2**8 and 2**16',
    'Match src/*.ts and lib/*.ts',
    'Match *.md, **/*.js and docs/**/*.txt',
  ];
  await showReply([...lines, '*One*, **src/**: ~~two~~ ***three***'].join('\n\n'));
  const paragraphs = await ui.page.locator('.markdown p').allTextContents();
  expect(paragraphs).toEqual([...lines, 'One, src/: two three']);
});

test('of a 1 MB reply only the start is drawn, and more as it is scrolled', async () => {
  await showReply('- An item with **some** words\n'.repeat(35_000));
  const items = () => ui.page.locator('.markdown li').count();
  const atFirst = await items();
  expect(atFirst).toBeLessThan(300);
  await ui.page.getByText('Loading more…').scrollIntoViewIfNeeded();
  await expect.poll(items).toBeGreaterThan(atFirst);
});

test('Dismiss all takes what was shown but no dialog, and ? lists the keys', async () => {
  await ui.load(queued(...NEEDS));
  await ready(button('Dismiss all'));
  await press('Control+Shift+E');
  await expectSent('dismissAll', [{ ids: ['export', 'docs', 'blog'] }]);
  await press('?');
  await role('heading', 'Keys').waitFor();
  await sees('Allow once');
});
