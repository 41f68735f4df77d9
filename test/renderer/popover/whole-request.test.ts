// Only a request that is seen whole is allowed.
import { beforeEach, expect, test } from 'vitest';
import { usePage } from '../support/use-page';
import { agent, board, question, view } from '../support/views';

const { ui, button, sees, expectSent } = usePage('popover');
const OPTIONS = ['Yes', 'Yes, and switch to auto mode', 'No'];
const LONG = Array.from({ length: 47 }, (_, line) => (line === 45 ? 'rm -rf src' : 'true')).join(
  '\n',
);

function asking(text, changes = {}, others = []) {
  const asked = { ...question(text, ...OPTIONS), ...changes };
  const one = agent('shop/a', { state: 'blocked', question: asked });
  return view({ board: board([one, ...others], ['a']) });
}
const answered = async () => (await ui.sent('answer')).map(({ label }) => label);
const enabled = () =>
  ui.page
    .locator('.options button:enabled:not([aria-disabled])')
    .evaluateAll((all) => all.map((each) => each.ariaLabel));
const onlyDenies = () => expect.poll(enabled).toEqual(['No']);

beforeEach(() => ui.page.mouse.move(5, 5));

test.each([
  ['that the card cuts', asking(LONG), 'Some of this request is cut off'],
  ['with a part missing', asking('a\n…', { complete: false, missing: 'part' }), 'not on the agent'],
  ['that the pane wraps', asking('a\nb', { complete: false, missing: 'spacing' }), 'pane wraps'],
  ['of an unknown sort', asking('a', { complete: false, missing: 'unchecked' }), 'may not show'],
])('a request %s says so, and can only be denied in one step', async (_, shown, words) => {
  await ui.load(shown);
  await sees(words);
  await onlyDenies();
  await ui.page.keyboard.press('Control+3');
  await expect.poll(answered).toEqual(['No']);
});

test('every way to refuse stays one step', async () => {
  const refusals = ['No (Esc)', 'No, keep planning', 'Cancel', 'Reject with feedback'];
  const options = ['Allow always', 'Now and later', ...refusals].map((label) => ({ label }));
  await ui.load(asking('a', { complete: false, missing: 'part', options }));
  await expect.poll(enabled).toEqual(refusals);
});

test('a long request is allowed on its own page, once its end has been in view', async () => {
  await ui.load(asking(LONG));
  await onlyDenies();
  await expect.poll(() => button('Show all').isEnabled()).toBe(true);
  await ui.page.keyboard.press('Control+1');
  await sees('Scroll to the end');
  await onlyDenies();
  await ui.page.keyboard.press('Control+2');
  expect(await answered()).toEqual([]);
  await ui.page.keyboard.press('End');
  await button('Yes').click();
  await expect.poll(answered).toEqual(['Yes']);
  await ui.page.locator('.card').waitFor();
});

test('a request that is scrolled partly out of the list is not allowed', async () => {
  const rows = Array.from({ length: 20 }, (_, index) => agent(`shop/r${index}`));
  await ui.load(asking('rm -rf src\ntrue\ntrue', {}, rows));
  await expect.poll(enabled).toEqual(OPTIONS);
  await ui.page.evaluate(() => document.querySelector('main').scrollTo(0, 55));
  await sees('cut off');
  await onlyDenies();
});

test('a request that lacks a part offers the pane, and is not allowed on its own page either', async () => {
  await ui.load(asking(LONG, { complete: false, missing: 'part' }));
  await button('Show all').click();
  await ui.page.locator('.reading').waitFor();
  await ui.page.keyboard.press('End');
  await ui.page.waitForFunction(() => {
    const { scrollTop, scrollHeight, clientHeight } = document.querySelector('main');
    return scrollTop + clientHeight >= scrollHeight - 1;
  });
  await onlyDenies();
  await button('Open pane').click();
  await expectSent('jump', [{ id: 'a' }]);
  expect(await enabled()).toEqual(['No']);
});

test.each(['spacing', 'unchecked'])(
  'a review (%s) allows its own request, and no later one',
  async (missing) => {
    const wrapped = { complete: false, missing };
    await ui.load(asking('echo\nfirst', wrapped));
    await button('Review').click();
    await expect.poll(enabled).toEqual(OPTIONS);
    await ui.push(asking('echo\nsecond', { ...wrapped, id: 'next' }));
    await sees('No longer waiting');
    expect(await ui.page.locator('.options button:enabled').count()).toBe(0);
    await button('Back').click();
    await button('Review').click();
    await expect.poll(enabled).toEqual(OPTIONS);
    await ui.page.keyboard.press('Control+1');
    await expectSent('answer', [{ id: 'a', question: 'next', option: 1, label: 'Yes' }]);
  },
);

test('white space is drawn as it is, and a row that only continues a line is marked', async () => {
  const text = `a  b\n\n   c\n${'d '.repeat(40)}`;
  await ui.load(asking(text));
  expect(await ui.page.locator('.request').innerText()).toBe(text);
  const marked = await ui.page
    .locator('.request > span')
    .evaluateAll((all) => all.map((line) => getComputedStyle(line, '::before').height !== '0px'));
  expect(marked).toEqual([false, false, false, true]);
});
