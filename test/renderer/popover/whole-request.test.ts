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
const answered = async () => (await ui.sent('answer')).map(({ answer }) => answer.label);
const enabled = () =>
  ui.page
    .locator('[data-label]:enabled:not([aria-disabled])')
    .evaluateAll((all) => all.map((each) => each.dataset.label));
const onlyDenies = () => expect.poll(enabled).toEqual(['No']);

beforeEach(() => ui.page.mouse.move(5, 5));

test.each([
  ['that does not fit', asking(LONG), 'Scroll to the end'],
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

test('every way to refuse stays open', async () => {
  const refusals = ['No, keep planning', 'Cancel', 'No, and never ask again'];
  const { options } = question('', 'Allow always', 'Now and later', 'No (Esc)', ...refusals);
  await ui.load(asking('a', { complete: false, missing: 'part', options }));
  await button('More').click();
  await expect.poll(enabled).toEqual([...refusals, 'No (Esc)']);
});

test('a long request is allowed in the queue once it has been scrolled to its end', async () => {
  await ui.load(asking(LONG));
  await onlyDenies();
  await expect
    .poll(async () => {
      await ui.page.keyboard.press('Shift+ArrowDown');
      return ui.page.locator('.cut').count();
    })
    .toBe(0);
  await expect.poll(enabled).toEqual(['Yes', 'No']);
  await ui.push(asking(`${LONG}\nmore`));
  await onlyDenies();
});

test('a long request is allowed on its own page, once its end has been in view', async () => {
  await ui.load(asking(LONG));
  await onlyDenies();
  await expect.poll(() => button('Show all').isEnabled()).toBe(true);
  await ui.page.keyboard.press('Control+1');
  await button('Read on').waitFor();
  await onlyDenies();
  await ui.page.keyboard.press('Control+2');
  await ui.page.locator('.more-answers button:disabled').waitFor();
  await ui.page.keyboard.press('Control+2');
  expect(await answered()).toEqual([]);
  await ui.page.locator('.reading').focus();
  await ui.page.keyboard.press('End');
  await button('Allow').click();
  await expect.poll(answered).toEqual(['Yes']);
  await ui.page.locator('.need').waitFor();
});

test('a request that is scrolled partly out of the list is not allowed', async () => {
  const rows = Array.from({ length: 20 }, (_, index) => agent(`shop/r${index}`));
  await ui.load(asking('rm -rf src\ntrue\ntrue', {}, rows));
  await expect.poll(enabled).toEqual(['Yes', 'No']);
  await ui.page.evaluate(() => document.querySelector('main').scrollTo(0, 75));
  await sees('cut off');
  await onlyDenies();
});

test('a request that lacks a part offers the pane, and is not allowed on its own page either', async () => {
  await ui.load(asking(LONG, { complete: false, missing: 'part' }));
  await button('Show all').click();
  await button('Back').waitFor();
  await ui.page.keyboard.press('End');
  await ui.page.waitForFunction(() => {
    const { scrollTop, scrollHeight, clientHeight } = document.querySelector('.reading');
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
    await expect.poll(enabled).toEqual(['Yes', 'No']);
    await ui.push(asking('echo\nsecond', { ...wrapped, id: 'next' }));
    await sees('No longer waiting');
    expect(await ui.page.locator('.options button:enabled').count()).toBe(0);
    await button('Back').click();
    await button('Review').click();
    await expect.poll(enabled).toEqual(['Yes', 'No']);
    await ui.page.keyboard.press('Control+1');
    await expectSent('answer', [
      { id: 'a', question: 'next', answer: { by: 'option', option: 1, label: 'Yes' } },
    ]);
  },
);

test('white space is drawn as it is, and a row that only continues a line is marked', async () => {
  const text = `a  b\n\n   c\n${'d '.repeat(60)}`;
  await ui.load(asking(text));
  expect(await ui.page.locator('.request pre').textContent()).toBe(text);
  const marked = await ui.page
    .locator('.request pre > span')
    .evaluateAll((all) => all.map((line) => getComputedStyle(line, '::before').height !== '0px'));
  expect(marked).toEqual([false, false, false, true]);
});
